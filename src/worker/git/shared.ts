import { availableParallelism } from "node:os";
import { SUBMODULE_FUNCTIONS } from "./submodules.ts";

/** A parallel checkout takes about 40% more CPU, which pays only on cores that other workers aren't using. */
const CHECKOUT_WORKERS = Math.ceil(availableParallelism() / 2);

const LOCK_FILES = [
  ...["*.lock", "*.lockb", "*.lockfile", "*-lock.json", "*-lock.yaml", "*.lock.json", "*npm-shrinkwrap.json"],
  ...["*go.sum", "*requirements*.txt", "*pylock*.toml", "*Package.resolved"],
];

/** What every git step starts with. */
export const SHARED = String.raw`
set -eu
enter() { cd "./$1"; export GIT_DIR="$PWD/.git" GIT_WORK_TREE="$PWD"; }
enter .
export GIT_CONFIG_NOSYSTEM=1 GIT_NO_REPLACE_OBJECTS=1
notes=.git/quay
exec 3>&1 1>&2

report() { printf '%s\n' "$*" >&3; }
contains() { git merge-base --is-ancestor "$2" "$1"; }
with_locks() { "$@" -- ${LOCK_FILES.map((pattern) => `'${pattern}'`).join(" ")}; }

settings() {
  printf '%s\n' '[core]' 'hooksPath = /dev/null' 'quotePath = false' '[checkout]' 'workers = ${CHECKOUT_WORKERS}' \
    '[gc]' 'auto = 0' '[maintenance]' 'auto = false' '[submodule]' 'active = .'
  if [ -e .git/head ]; then printf '%s\n' '[core]' 'ignoreCase = true'; fi
  [ -n "$LFS" ] && command -v git-lfs > /dev/null || return 0
  # Objects come from beside the borrowed ones, never from a server. A file whose object isn't there stays a pointer.
  printf '%s\n' '[filter "lfs"]' 'process = git-lfs filter-process' 'required = true' \
    '[lfs]' 'url = file:///dev/null' 'skipDownloadErrors = true'
}

# Makes the repository, or undoes whatever an earlier step did to its settings.
take_over() {
  if [ -L .git ] || [ -f .git ]; then rm .git; fi
  rm -rf .git/config .git/info .git/hooks .git/shallow .git/*.lock ".git/refs/heads/$BRANCH.lock" .git/refs/quay/*.lock
  mkdir -p .git/info .git/objects/info .git/refs $notes
  [ -f .git/HEAD ] || printf 'ref: refs/heads/%s\n' "$BRANCH" > .git/HEAD
  printf '%s\n' "$OBJECTS" > .git/objects/info/alternates
  settings > .git/config
  if [ -f $notes/leftovers ]; then cp $notes/leftovers .git/info/exclude; fi
  if [ -f $notes/attributes ]; then cp $notes/attributes .git/info; fi
}

forget_operations() {
  rm -rf .git/rebase-merge .git/rebase-apply .git/sequencer .git/BISECT_* .git/CHERRY_PICK_HEAD .git/REVERT_HEAD
}

# Succeeds if any file was marked so that git overlooks its changes.
reveal_hidden_edits() {
  git ls-files -v | grep -q '^[a-zS]' || return 1
  git ls-files -z | git update-index -z --no-assume-unchanged --stdin
  git ls-files -z | git update-index -z --no-skip-worktree --stdin
}

clean() { git clean -q -ffd "$@" || { chmod -R u+rwX .; git clean -q -ffd "$@"; }; }

move_files() {
  find "$1" -maxdepth 1 -type d -exec chmod u+rwx {} +
  find "$1" -mindepth 1 -maxdepth 1 ! -name .git -exec sh -c 'mv "$@" "$0"' "$2" {} +
}

# Empties the worktree, keeping its files, its index and the notes on its install for put_back.
set_aside() {
  mkdir -p $notes/files
  mv $notes .git/aside
  mv .git/index .git/aside
  move_files . .git/aside/files
}

# If either move was cut short, the checkout and the install that follow make up what is missing.
put_back() {
  [ -d .git/aside ] || return 0
  rm -f .git/index
  clean -x
  move_files .git/aside/files .
  if [ -f .git/aside/index ]; then mv .git/aside/index .git; fi
  rm -rf $notes
  mv .git/aside $notes
  take_over
}

# A file that was stored with CRLF and later marked as text looks edited whenever git reads it.
# As text=auto, it keeps the line endings that it was stored with. Succeeds if it found such $paths.
note_line_endings() {
  paths=$(git ls-files -m --eol | grep -E '^i/(crlf|mixed) .* attr/text[[:space:]]' | cut -f 2)
  printf '%s' "$paths" | awk '{ gsub(/[][*\\ ]/, "?"); print "/" $0 " text=auto" }' >> $notes/attributes
  cp $notes/attributes .git/info
  [ -n "$paths" ]
}

keep_line_endings() {
  git grep -q --cached -E -e '[[:space:]](text|eol=)' --and --not -e text=auto -- '*.gitattributes' || return 0
  if note_line_endings; then printf '%s\n' "$paths" | git checkout-index -q -f -u --stdin || :; fi
}

# Leaves the commit's files and the ignored ones, and nothing else.
check_out() {
  # An empty folder has nothing to clean, and looking would take a second pass over every file.
  [ -f .git/index ] || [ "$(ls -A)" != .git ] || { git checkout -q -f "$@" --; keep_line_endings; return; }
  git checkout -q -f "$@" --
  if reveal_hidden_edits; then git reset -q --hard; fi
  clean
  keep_line_endings
}

has_staged() { ! git diff --cached --quiet --ignore-submodules=none; }
unmerged() { git diff --name-only --diff-filter=U; }
content_of() { git hash-object -- "$1" 2>/dev/null || echo none; }

# Stops at the first conflict, and notes how each conflicting file looked.
merge_in() {
  for commit in "$@"; do
    git merge -q --no-edit -m "Merge $(git name-rev --name-only --always --refs='origin/*' "$commit") into $BRANCH" "$commit" ||
      [ -f .git/MERGE_HEAD ]
    keep_line_endings
    [ -f .git/MERGE_HEAD ] || continue
    git rev-parse HEAD > $notes/before-merge
    unmerged | while IFS= read -r path; do
      printf '%s %s\n' "$(content_of "$path")" "$path" >> $notes/conflicts
      report unresolved "$path"
    done
    return
  done
}

install_key() {
  { printf '%s\n' "$INSTALL"; with_locks git ls-files -s; each_submodule "$SUBMODULES" pinned; } | git hash-object --stdin
}

is_installed() {
  [ -f $notes/installed ] && read -r key < $notes/installed && [ "$key" = "$(install_key)" ] || return 1
  while IFS= read -r path; do [ -e "$path" ] || [ -L "$path" ] || return 1; done < $notes/installed-paths
}

report_state() {
  report head "$(git rev-parse HEAD)"
  if [ -z "$INSTALL" ] || is_installed; then return; fi
  rm -f $notes/installed
  report install-due
  with_locks git diff --quiet "$BASE...HEAD" || report own-locks
}
${SUBMODULE_FUNCTIONS}`;

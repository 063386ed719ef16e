/**
 * The worker's git steps. They run inside the sandbox, where a container may offer nothing but `sh` and `git`, and
 * each is one script because a sandbox takes longer to start than most git commands take to run.
 *
 * They report facts on standard output, one to a line: `head <commit>`, `merge-base <commit>`, `unresolved <path>`,
 * `left-out <path>`, `install-due`, `own-locks` and `repository-lost`. They keep their notes in `.git/quay`.
 */

import { SHARED } from "./shared.ts";

/** The work of a job that died comes first, unless the branch has since been started afresh. */
const MERGES = `
carried=
if [ -n "$CARRY_FROM" ] && contains "$START" "$CARRY_FROM"; then
  carried=$(git rev-parse -q --verify refs/quay/work) || :
fi
merge_in $carried $MERGE
`;

/** A conflict is only reported here, since an install can't work among conflict markers. */
export const CHECK_OUT = `${SHARED}
take_over
put_back
forget_operations
rm -f $notes/conflicts $notes/before-merge
git update-ref "refs/remotes/origin/$BASE_BRANCH" "$BASE"
check_out -B "$BRANCH" "$START"
${MERGES}
if [ -f $notes/conflicts ]; then git reset -q --hard; rm $notes/conflicts $notes/before-merge; fi
check_out_submodules
report_state
`;

export const BRING_BACK_CONFLICT = `${SHARED}${MERGES}check_out_submodules`;

export const BACK_TO_WORK = `${SHARED}
take_over
put_back
check_out -B "$BRANCH" "$TARGET"
check_out_submodules
report_state
report merge-base "$(git merge-base HEAD "$BASE" || echo "$BASE")"
`;

/** Leaves nothing but the target's own files. Going back to the work, or the next checkout, brings back what was there. */
export const SWITCH_AFRESH = `${SHARED}
take_over
set_aside
take_over
check_out --detach "$TARGET"
check_out_submodules
report_state
`;

/** What the install made is ignored from here on, so that it is neither committed nor cleaned away. */
export const RECORD_INSTALL = String.raw`${SHARED}
# A folder that holds just one other was only made on the way to it, and the agent may well add to it.
narrowed() {
  while IFS= read -r path; do
    while [ -d "$path" ] && [ ! -L "$path" ] && only=$(ls -A "./$path") && [ -n "$only" ]; do
      [ "$only" != .git ] && [ -d "$path$only" ] && [ ! -L "$path$only" ] || break
      path=$path$only/
    done
    printf '%s\n' "$path"
  done
}

ignore_leftovers() {
  take_over
  edited=$(git diff --name-only --ignore-submodules HEAD --)
  if [ -n "$edited" ]; then
    printf '%s\n' "Undoing the install's edits to these tracked files:" "$edited"
    git reset -q --hard
  fi
  git ls-files -o --exclude-standard --directory | narrowed | sed -e 's/[][*?\\ ]/\\&/g' -e 's|^|/|' >> $notes/leftovers
  cp $notes/leftovers .git/info/exclude
}

ignore_leftovers
each_submodule "$SUBMODULES" inside ignore_leftovers
git ls-files -o --directory | sed '/^"/d' > $notes/installed-paths
install_key > $notes/installed
`;

export const TIDY = `${SHARED}
take_over
check_out HEAD
check_out_submodules
`;

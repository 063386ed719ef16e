import { codeBlock, cut, list } from "../text.ts";
import type { Gate } from "../workflow.ts";
import { implement, reproduce } from "./code.ts";
import { criteriaIn } from "./criteria.ts";
import { plan, review, verify } from "./documents.ts";
import { type Evidence, failed, type GateReport, type Verdict } from "./report.ts";

const JUDGES: Record<Gate, (evidence: Evidence) => Verdict> = { plan, reproduce, implement, verify, review };

const LONGEST_EXHIBIT = 16_000;
const LONGEST_FINDING = 1_000;
const MOST_FINDINGS = 100;

export function judge(gate: Gate, evidence: Evidence): GateReport {
  const verdict = anyStage(evidence) ?? JUDGES[gate](evidence);
  const { report, tests, discarded, leftOut = [] } = evidence;
  const caveat = leftOut.length > 0 ? `; not committed, since the install made the folder: ${list(leftOut)}` : "";
  return {
    ...verdict,
    gate,
    note: verdict.note + cut(caveat, LONGEST_FINDING),
    findings: verdict.findings.slice(0, MOST_FINDINGS).map((finding) => cut(finding, LONGEST_FINDING)),
    exhibit: report ? cut(report.source, LONGEST_EXHIBIT) : tests?.output.trim() ? codeBlock(tests.output) : "",
    criteria: gate === "plan" && report ? criteriaIn(report) : [],
    discarded: discarded.slice(0, MOST_FINDINGS),
  };
}

function anyStage({ unmerged, redacted }: Evidence): Verdict | undefined {
  if (redacted.length > 0) {
    return failed(`a secret was committed in ${list(redacted)}; Quay struck it out, so read it from the environment`);
  }
  if (!unmerged) return undefined;
  return failed(unmerged.length > 0 ? `conflicts remain in ${list(unmerged)}` : "the merge was abandoned");
}

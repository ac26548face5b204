import { checkProject } from '../../src/core/service/check';
import { applyEdits } from '../../src/core/text/edit';
import { open } from './projects';

export function nygard(number, status = 'Accepted', title = `Decision ${number}`) {
  return `# ${number}. ${title}

Date: 2026-03-02

## Status

${status}

## Context

Doors jam.

## Decision

Oil them.

## Consequences

They open.
`;
}

export function madr(status = 'accepted', chosen = '"Postgres"') {
  return `---
status: ${status}
date: 2026-03-02
---

# Pick a store

## Context and Problem Statement

Events need a home.

## Considered Options

- Postgres with an outbox
- Flat files

## Decision Outcome

Chosen option: ${chosen}, because we run it already.
`;
}

export function log4brains(status = 'accepted') {
  return `# Use one clock\n\n- Status: ${status}\n- Date: 2026-03-02\n\n## Decision Outcome\n\nUTC.\n`;
}

/** Applies the fixes of the rules that match, one at a time as a user would. */
export async function applyFixes(sandbox, rules) {
  for (let round = 0; round < 10; round++) {
    const project = open(sandbox);
    const found = (await checkProject(project)).findings.find(
      ({ rule, fix }) => rules.test(rule) && (fix?.edits || fix?.create),
    );
    if (!found) break;
    const { create, edits, path = found.location.path } = found.fix;
    sandbox.write(
      create ? { [create.path]: create.text } : { [path]: applyEdits(project.file(path), edits) },
    );
  }
  return sandbox;
}

import { cpSync } from 'node:fs';
import { createDemo } from '../../scripts/demo/demo';
import { Sandbox } from '../../scripts/sandbox/sandbox';
import { scratchFolder } from './scratch';

let original;

/** A copy of the demo, which has work for every engine. Its history is played out only once. */
export function demoProject(root = scratchFolder()) {
  original ??= createDemo(scratchFolder());
  cpSync(original.root, root, { recursive: true });
  return Object.assign(new Sandbox(root), { time: original.time });
}

import { setFlagsFromString } from 'node:v8';

export function tuneV8(): void {
  // With memory to spare, V8 would let garbage grow to several times what a large project needs.
  setFlagsFromString('--heap-growing-percent=40');
  // A check spreads its time over many functions, and inlining them costs more than it saves.
  setFlagsFromString('--no-turbo-inlining');
}

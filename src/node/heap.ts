import { setFlagsFromString } from 'node:v8';

/** With memory to spare, V8 would let garbage grow to several times what a large project needs. */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=40');
}

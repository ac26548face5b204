/** Makes the demo project, unless it is there, and prints its path. */
import { ensureDemo } from './demo';

console.log(ensureDemo());

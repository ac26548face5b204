import type { Location } from './position';

/** Something wrong with an input. Readers return problems beside whatever they could still read. */
export interface Problem {
  readonly location: Location;
  readonly message: string;
}

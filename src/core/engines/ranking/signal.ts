import type { Location } from '../../text/position';

/** One thing that was counted towards a foundation's score. */
export interface Signal {
  readonly label: string;
  readonly location: Location;
}

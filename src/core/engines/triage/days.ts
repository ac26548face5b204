/**
 * Days are counted in whole ten-thousandths, because in floating point 7 × 0.7 is less than 4.9,
 * and a sprint that fits exactly would be over.
 */
export type Days = number;

const DAY = 10_000;

export function days(amount: number): Days {
  return Math.round(amount * DAY);
}

export function toNumber(amount: Days): number {
  return amount / DAY;
}

export function formatDays(amount: Days): string {
  return `${toNumber(amount)} ${amount === DAY ? 'day' : 'days'}`;
}

/** 70% of the team's days are assumed to be available for the sprint's issues. */
export function effectiveCapacity(teamDays: Days): Days {
  return Math.round((teamDays * 7) / 10);
}

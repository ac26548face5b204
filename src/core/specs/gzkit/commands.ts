/** How messages name the commands that write the ledger. No quotes: baselines store what is quoted. */

export const COMPLETE_BRIEF = 'Complete Brief (specwarden obpi complete)';
export const WITHDRAW_BRIEF = 'Withdraw Brief (specwarden obpi withdraw)';

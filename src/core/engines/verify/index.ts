export { examineChange, type ExaminedChange } from './examine';
export { notCheckedIn } from './notChecked';
export { REQUIREMENT_RULES, unreachedCode } from './rules/specRules';
export { TEST_RULES } from './rules/testRules';
export { WEAKENING_RULES } from './rules/weakeningRules';

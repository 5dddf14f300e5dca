// The kernel's index loads class-validator, which would triple the time that any command takes to start.
export { repeatedKeyIn } from '../../libs/kernel/input/repeated-key.js';
export { isList, isRecord, ownValue } from '../../libs/kernel/records.js';
export { counted, signed, wordKey } from '../../libs/kernel/words.js';

// These load TypeBox, so only the commands that need them wait for them.
export const loadDates = () => import('../../libs/kernel/time/date.js');
export const loadTimeInWords = () => import('../../libs/kernel/time/in-words.js');
export const loadDice = () => import('../../libs/kernel/dice.js');
export const loadCalendar = () => import('../../libs/kernel/time/calendar.js');

export const TEXT = 'Dynamic Sorcery, house rules for d20 (revision of 29 May 2013)';

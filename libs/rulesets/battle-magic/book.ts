export const TEXT = 'Battle Magic, house rules for OD&D and Chainmail';

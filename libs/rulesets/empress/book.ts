export const BOOK = 'Magic in Empress (revised again)';

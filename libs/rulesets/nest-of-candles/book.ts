export const TEXT = 'The Nest of Candles house rules';
export const SRD = 'd20 System Reference Document 3.5 (github.com/olimot/srd-v3.5-md';

export const D20 = 20;
/** A level or a CR past the tables' last row uses that row. */
export const LAST_ROW = 20;

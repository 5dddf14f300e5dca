export const TEXT = 'The Nest of Candles house rules';
/** A level or a CR past the tables' last row uses that row. */
export const LAST_ROW = 20;

export const CHAPTER = 'Heroic Fantasy Handbook, chapter 5';
export const HANDBOOK_SRD = 'Heroic Fantasy Handbook SRD (github.com/Brennall/HFH-SRD@6330ee1, Chapter05.md)';

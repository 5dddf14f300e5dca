export const CHAPTER = 'Heroic Fantasy Handbook, chapter 5';
export const HANDBOOK_CLASSES =
  'Heroic Fantasy Handbook SRD (github.com/Brennall/HFH-SRD@6330ee1, Chapter02.md)';
export const ACKS_SRD = 'ACKS SRD (github.com/AlexMooney/ACKS_SRD@47b1dbd)';
export const ACKS_CAMPAIGNS = 'ACKS SRD (github.com/AlexMooney/ACKS_SRD@56b713d, Chapter07.md)';
export const HANDBOOK_SRD = 'Heroic Fantasy Handbook SRD (github.com/Brennall/HFH-SRD@6330ee1, Chapter05.md)';

import { refuse, type Refusal } from '@leyline/kernel/public';
import type { Sheet } from '../sheet/character.js';

export interface Feat {
  readonly id: string;
  readonly name: string;
  readonly level: number;
  readonly needs?: Feat;
}

export const CRAFT: Feat = { id: 'craft-magic-item', name: 'Craft Magic Item', level: 6 };
export const IMBUE: Feat = {
  id: 'imbue-supernatural-ability',
  name: 'Imbue Supernatural Ability',
  level: 10,
  needs: CRAFT,
};

const REPLACED = [
  'craft-magic-arms-and-armor',
  'craft-rod',
  'craft-staff',
  'craft-wand',
  'craft-wondrous-item',
  'forge-ring',
];

function checkPrerequisites({ name, level, feats }: Sheet, feat: Feat): Refusal | undefined {
  if (level < feat.level) {
    return refuse(
      'prerequisite-unmet',
      `${feat.name} needs ${feat.level} class levels, and ${name} has ${level}.`,
    );
  }
  if (feat.needs && !feats.includes(feat.needs.id)) {
    return refuse('prerequisite-unmet', `${feat.name} needs ${feat.needs.name}, which ${name} lacks.`);
  }
  return undefined;
}

/** Checks the feats that are new to a sheet. */
export function checkFeats(sheet: Sheet, had: readonly string[]): Refusal | undefined {
  const gained = sheet.feats.filter((feat) => !had.includes(feat));
  const replaced = gained.find((feat) => REPLACED.includes(feat));
  if (replaced) return refuse('feat-replaced', `This world has no ${replaced}. Take ${CRAFT.name} instead.`);
  return [CRAFT, IMBUE]
    .filter(({ id }) => gained.includes(id))
    .map((feat) => checkPrerequisites(sheet, feat))
    .find((refusal) => refusal !== undefined);
}

export function checkMayUse(sheet: Sheet, feat: Feat): Refusal | undefined {
  if (sheet.feats.includes(feat.id)) return checkPrerequisites(sheet, feat);
  return refuse(
    'feat-required',
    `${sheet.name} lacks ${feat.name}. The Judge can add it on the sheet.`,
  ).pointingTo('UpdateCharacter');
}

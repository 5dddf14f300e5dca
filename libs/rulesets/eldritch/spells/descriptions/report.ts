import { nullable, objectShowing, oneOf, quantity, term } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { SAVE_RESULTS, SAVES, SENSES } from '../doing/terms.js';
import { SHAPES } from './description.js';

const Size = Type.Optional(Type.Integer());
const Senses = (description: string) => Type.Array(oneOf(SENSES), { description });

export const HitPointsReport = objectShowing(['formula', 'amounts'], {
  formula: term(),
  amounts: Type.Array(
    objectShowing(['points', 'onSave'], {
      points: Type.Integer(),
      onSave: nullable(Type.Integer(), { description: 'In place of the points, where the spell has a save' }),
    }),
    {
      description: 'One for each strike, or one for all; none, where the subjects settle it',
    },
  ),
});
export type HitPointsReport = Static<typeof HitPointsReport>;

export const CastingReport = objectShowing(
  [
    'name',
    'described',
    'summary',
    'level',
    'reversed',
    'option',
    'range',
    'duration',
    'area',
    'save',
    'attackThrow',
    'targets',
    'damage',
    'healing',
    'figures',
    'illusion',
  ],
  {
    name: term({ description: 'The reverse’s, where it was cast and the chapter names it' }),
    described: Type.Boolean({ description: 'The chapter gives its effect' }),
    summary: term(),
    level: Type.Integer({ description: 'At which the figures were worked out' }),
    reversed: Type.Boolean(),
    option: nullable(term(), { description: 'The one taken, where the spell offers a choice' }),
    range: nullable(objectShowing(['text', 'feet'], { text: term(), feet: nullable(quantity('feet')) })),
    duration: nullable(
      objectShowing(['text', 'seconds', 'concentration'], {
        text: term(),
        seconds: nullable(quantity('span'), { description: 'The longest that it lasts: 0 if instantaneous' }),
        concentration: Type.Boolean(),
      }),
    ),
    area: nullable(
      objectShowing(
        ['text', 'shape', 'radius', 'diameter', 'length', 'width', 'height', 'squareFeet', 'cubicFeet'],
        {
          text: term(),
          shape: oneOf(SHAPES),
          radius: Size,
          diameter: Size,
          length: Size,
          width: Size,
          height: Size,
          squareFeet: Size,
          cubicFeet: Size,
        },
      ),
      { description: 'In feet' },
    ),
    save: nullable(
      objectShowing(['text', 'versus', 'success', 'modifier'], {
        text: term(),
        versus: oneOf(SAVES),
        success: oneOf(SAVE_RESULTS),
        modifier: quantity('modifier', {
          description: 'With an illusion’s bonus for missing senses, and the caster’s proficiencies',
        }),
      }),
    ),
    attackThrow: Type.Boolean({ description: 'An unwilling target must first be hit' }),
    targets: nullable(Type.Integer(), {
      description: 'The most that it affects, where the book counts them',
    }),
    damage: nullable(HitPointsReport),
    healing: nullable(HitPointsReport),
    figures: Type.Array(
      objectShowing(['name', 'value', 'dice'], {
        name: term(),
        value: nullable(Type.Integer(), {
          description: 'Null for dice that are rolled only when they are needed',
        }),
        dice: nullable(term()),
      }),
    ),
    illusion: nullable(
      objectShowing(['missingSenses', 'saveBonus'], {
        missingSenses: Senses('Those that the real thing would have, and the spell lacks'),
        saveBonus: quantity('modifier'),
      }),
      { description: 'For an illusion that can be disbelieved' },
    ),
  },
);
export type CastingReport = Static<typeof CastingReport>;

export function figureIn({ figures }: CastingReport, name: string): number | undefined {
  return figures.find((figure) => figure.name === name)?.value ?? undefined;
}

export const QUOTA_FIGURES = { 'hit-dice': 'Hit Dice affected', 'hit-points': 'hit points affected' };

export const tamperingFigure = (row: string) => `Tampering with Mortality roll, row ${row}`;

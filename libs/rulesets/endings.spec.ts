import { expect, it } from '@jest/globals';
import { holds } from '@leyline/client';
import { AnyCharacter, faultsOf, presentedCommand, Refusal, Ruleset } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';
import { castOf, opened, scriptsOf } from './players.fixture.js';
import { battleMagic } from './public/index.js';

it.each([...RULESETS.values()])(
  'in $id, the Judge can end each effect whose end a sheet offers',
  (ruleset) => {
    const enders = [...ruleset.commands.values()].flatMap((command) => {
      const { ends } = presentedCommand(command, ruleset);
      return ends ? { name: command.name, ...ends } : [];
    });
    const answers = scriptsOf(ruleset, 3, ['instant']).flatMap((script) => {
      const game = opened(ruleset, script);
      const endOneOn = (character: string) => {
        const view: any = game.view(AnyCharacter, character);
        for (const { name, list, fills, when = {} } of view.retired ? [] : enders) {
          const effect = view[list].find(
            (each: any) => holds(when, each) && Object.values(fills).every((key) => each[key]),
          );
          if (!effect) continue;
          const filled = Object.fromEntries(
            Object.entries(fills).map(([field, key]) => [field, effect[key]]),
          );
          const answer = game.attempt(name, {
            character,
            ...filled,
            ...(name === 'CureCondition' && { reason: 'Mercy' }),
          });
          if (answer instanceof Refusal) return `${name}: ${answer.detail}`;
          const after: any = game.view(AnyCharacter, character);
          expect(after[list]).not.toContainEqual(effect);
          return 'ended';
        }
        return [];
      };
      return script.steps.flatMap(({ name, body }) => {
        game.attempt(name, body);
        return castOf(game).flatMap(endOneOn);
      });
    });
    expect([...new Set(answers)]).toEqual(['ended']);
  },
);

it('a declaration of effects that names what does not exist is a fault', () => {
  const { definition } = battleMagic;
  const presentation = {
    creates: 'golem',
    ends: { list: 'effects', fills: { which: 'number', spell: 'charm' }, byPlayer: { mine: true } },
  };
  const commands = definition.commands.map((each) =>
    each.name === 'EndEffect' ? { ...each, presentation } : each,
  );
  const aggregates = definition.aggregates.map((each) =>
    each.collection?.path === 'characters'
      ? {
          ...each,
          collection: {
            ...each.collection,
            presentation: { residence: 'home', effects: [{ list: 'corruptions' }] },
          },
        }
      : each,
  );
  expect(faultsOf(new Ruleset({ ...definition, commands, aggregates }))).toEqual([
    'The presentation of EndEffect creates a golem, which has no view.',
    'The presentation of EndEffect names the field which, and there is none.',
    'The presentation of EndEffect names the field effects.*.charm, and there is none.',
    'The presentation of EndEffect names the field effects.*.mine, and there is none.',
    'The presentation of characters names the field home, and there is none.',
    'The presentation of characters names the field corruptions.*.until, and there is none.',
  ]);
});

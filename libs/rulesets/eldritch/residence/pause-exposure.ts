import {
  defineCommand,
  field,
  optional,
  Refusal,
  withFields,
  type NewEvent,
  type RuleContext,
} from '@leyline/kernel/public';
import { Character, inPlay } from '../characters/character.js';
import { ExposurePaused, ExposureResumed } from './events.js';
import { ExposureView, exposureView } from './exposure.js';

class ResumeExposure extends withFields({ character: field.ref(Character) }) {}

class PauseExposure extends withFields(ResumeExposure, { reason: optional(field.prose) }) {}

function setPaused(id: string, paused: boolean, event: NewEvent, world: RuleContext) {
  const character = inPlay(id, world);
  if (character instanceof Refusal) return character;
  return exposureView(character.exposure.paused === paused ? character : world.record(Character, id, event));
}

export const pauseExposure = defineCommand({
  name: 'PauseExposure',
  summary: 'Stops sinkholes and pinnacles from working on a character, as for an absent player.',
  presentation: {
    topic: 'Places',
    keywords: 'absent sinkhole pinnacle freeze',
    use: 'seldom',
    startsFrom: { character: { 'exposure.paused': false } },
    headlines: [['Exposure is paused', 'plain']],
  },
  role: 'judge',
  body: PauseExposure,
  result: ExposureView,
  decide: ({ character, reason }, world) =>
    setPaused(character, true, ExposurePaused(reason ? { reason } : {}), world),
});

export const resumeExposure = defineCommand({
  name: 'ResumeExposure',
  summary: 'Lets places work on a character again, from the fraction that was kept.',
  presentation: {
    topic: 'Places',
    keywords: 'sinkhole pinnacle',
    use: 'seldom',
    startsFrom: { character: { 'exposure.paused': true } },
    headlines: [['Exposure resumes', 'plain']],
  },
  role: 'judge',
  body: ResumeExposure,
  result: ExposureView,
  decide: ({ character }, world) => setPaused(character, false, ExposureResumed({}), world),
});

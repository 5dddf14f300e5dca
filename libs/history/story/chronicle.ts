import { nameOf, type WorldEvent } from '@leyline/kernel';
import { accepted, asStream, tasksIn, type Admission, type Positioned } from '@leyline/platform';
import type { TimeRange } from '@leyline/store';
import { findSubject, type Named } from '../as-of/subject.js';
import { findMoment, type When } from '../moments.js';
import { nameLookupIn } from '../names.js';
import { timeRangeOf } from '../time-range.js';
import { Viewpoint } from '../viewpoint.js';
import { escaped, MarkdownChronicle } from './markdown.js';
import { storyOfStream, storyOfWorld } from './story.js';

interface ChronicleRequest extends When, Partial<TimeRange> {
  readonly after: number;
}

type Chronicle = Positioned<AsyncIterable<string>>;

async function* markdown(
  { world, caller }: Admission,
  title: string,
  story: AsyncIterable<readonly WorldEvent[]>,
): AsyncGenerator<string> {
  const chronicle = new MarkdownChronicle((await world.rules.now()).calendar);
  const names = nameLookupIn(world.log);
  yield `# The chronicle of ${escaped(title)}\n`;
  for await (const events of story) {
    yield chronicle.passage(await new Viewpoint(world, names).story(caller, events));
  }
}

async function chronicleOfWorld(admission: Admission, request: ChronicleRequest): Promise<Chronicle> {
  const { world } = admission;
  const timeRange = accepted(timeRangeOf(request));
  const moment = accepted(await findMoment(world, request));
  return {
    position: moment.position,
    body: markdown(admission, world.setup.name, storyOfWorld(world.log, moment, timeRange, request.after)),
  };
}

async function chronicleOfOne(admission: Admission, request: ChronicleRequest & Named): Promise<Chronicle> {
  const { world } = admission;
  const timeRange = accepted(timeRangeOf(request));
  const moment = accepted(await findMoment(world, request));
  const { stream, state } = accepted(await findSubject(admission, new Viewpoint(world), request, moment));
  return {
    position: moment.position,
    body: markdown(
      admission,
      nameOf(state),
      storyOfStream(world.log, moment, timeRange, stream, request.after),
    ),
  };
}

const task = tasksIn('libs/history/story/chronicle.js');

export const readWorldChronicle = task('world-chronicle', asStream(chronicleOfWorld));
export const readChronicle = task('chronicle', asStream(chronicleOfOne));

import { nameOf, type WorldEvent } from '@leyline/kernel';
import { accepted, asStream, tasksIn, type Admission, type Positioned } from '@leyline/platform';
import { findSubject, type Named } from '../as-of/subject.js';
import { findMoment, type When } from '../moments.js';
import { Viewpoint } from '../viewpoint.js';
import { escaped, MarkdownChronicle } from './markdown.js';
import { Story } from './story.js';

interface ChronicleRequest extends When {
  readonly after: number;
}

type Chronicle = Positioned<AsyncIterable<string>>;

async function* markdown(
  { world, caller }: Admission,
  title: string,
  story: AsyncIterable<readonly WorldEvent[]>,
): AsyncGenerator<string> {
  const chronicle = new MarkdownChronicle((await world.rules.now()).calendar);
  yield `# The chronicle of ${escaped(title)}\n`;
  for await (const events of story) {
    yield chronicle.passage(await new Viewpoint(world).story(caller, events));
  }
}

async function chronicleOfWorld(admission: Admission, request: ChronicleRequest): Promise<Chronicle> {
  const { world } = admission;
  const moment = accepted(await findMoment(world, request));
  const story = await Story.upTo(world.log, moment);
  return {
    position: moment.position,
    body: markdown(admission, world.setup.name, story.ofWorld(request.after)),
  };
}

async function chronicleOfOne(admission: Admission, request: ChronicleRequest & Named): Promise<Chronicle> {
  const { world } = admission;
  const moment = accepted(await findMoment(world, request));
  const { stream, state } = accepted(await findSubject(admission, new Viewpoint(world), request, moment));
  const story = await Story.upTo(world.log, moment);
  return {
    position: moment.position,
    body: markdown(admission, nameOf(state), story.ofStream(stream, request.after)),
  };
}

const task = tasksIn('libs/history/story/chronicle.js');

export const readWorldChronicle = task('world-chronicle', asStream(chronicleOfWorld));
export const readChronicle = task('chronicle', asStream(chronicleOfOne));

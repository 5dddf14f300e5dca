import type {
  AnyRuleset,
  CollectionDescription,
  CommandDescription,
  Leyline,
  Preview,
  RetconReport,
  RulesetDescription,
  World,
  WorldView,
} from '@leyline/client';
import { connect, variable, type ConnectionOptions } from './connection.js';
import { Failure, invalid } from './failure.js';
import { identifier } from './input/arguments.js';
import { wordKey } from './kernel.js';
import { Terminal } from './output/terminal.js';

export interface GlobalOptions extends ConnectionOptions {
  readonly world?: string;
  readonly as?: string;
  readonly json?: boolean;
}

/** Any ruleset, and the commands whose results the CLI reads. */
interface Played extends Omit<AnyRuleset, 'commands'> {
  readonly commands: AnyRuleset['commands'] & {
    AdvanceTime: { body: object; result: Preview & { cancelled?: true } };
    Retcon: { body: object; result: RetconReport };
  };
}

export interface OpenWorld {
  readonly world: World<Played>;
  readonly view: WorldView;
}

const WORLDS_NAMED = 10;

const spelling = (name: string) => wordKey(name).replaceAll('-', '');

function unknown(detail: string): Failure {
  return new Failure('notFound', detail, { code: 'not-found' });
}

/** What every command works with. It reaches for the server only when asked. */
export class Context {
  readonly terminal = new Terminal(() => this.options().json === true);
  private client?: Leyline;

  constructor(readonly options: () => GlobalOptions) {}

  get leyline(): Leyline {
    return (this.client ??= connect(this.options()));
  }

  /** For what needs no token. */
  get anonymous(): Leyline {
    return connect(this.options(), { anonymous: true });
  }

  /** The chosen world. Its reads reflect every command that had been answered by now. */
  async openWorld(id = this.options().world ?? variable('LEYLINE_WORLD')): Promise<OpenWorld> {
    const view = await (id === undefined ? this.onlyWorld() : this.leyline.world(identifier(id)).describe());
    const world = this.leyline.world<Played>(view.id);
    world.observe(view.position);
    const { as } = this.options();
    return { world: as === undefined ? world : world.actingAs(as), view };
  }

  rulesetOf({ view }: OpenWorld): Promise<RulesetDescription> {
    return this.leyline.ruleset(view.ruleset);
  }

  /** By its path or its kind: `characters` or `character`. */
  async collection(opened: OpenWorld, name: string): Promise<CollectionDescription> {
    const { id, collections } = await this.rulesetOf(opened);
    const found = collections.find(({ path, kind }) => [path, kind].map(spelling).includes(spelling(name)));
    if (found) return found;
    const paths = collections.map(({ path }) => path).join(', ');
    throw unknown(`The ${id} ruleset keeps no "${name}". It has ${paths}.`);
  }

  private async onlyWorld(): Promise<WorldView> {
    const { items, next } = await this.leyline.worlds({ limit: WORLDS_NAMED }).page();
    const [only, second] = items;
    if (!only) throw unknown('There is no world yet. Run "leyline worlds create", or "leyline demo".');
    if (!second) return only;
    const ids = items.map(({ id }) => id).join(', ');
    throw invalid(`Choose a world with --world or LEYLINE_WORLD: ${ids}${next === null ? '.' : ', …'}`);
  }
}

/** In any case and punctuation: `PerformCeremony` or `perform-ceremony`. */
export function commandIn({ id, commands }: RulesetDescription, name: string): CommandDescription {
  const found = commands.find((command) => spelling(command.name) === spelling(name));
  if (found) return found;
  const alike = commands.filter((command) => spelling(command.name).includes(spelling(name)));
  const hint = alike.length > 0 ? ` Is it ${alike.map((command) => command.name).join(' or ')}?` : '';
  throw unknown(`The ${id} ruleset has no command "${name}".${hint} "leyline commands" lists them.`);
}

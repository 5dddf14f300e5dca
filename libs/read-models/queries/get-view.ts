import { notFound, readBody, Refusal, wordKey, type EventData, type Model } from '@leyline/kernel';
import { ReadQuery, type Visit } from '@leyline/platform';
import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Reader, type Read } from './reader.js';

export class GetView extends Query<Read<EventData | Refusal> | Refusal> {
  constructor(
    readonly visit: Visit,
    readonly model: Model,
    readonly name: string,
    readonly parameters: unknown,
  ) {
    super();
  }
}

@QueryHandler(GetView)
export class GetViewHandler implements IQueryHandler<GetView> {
  constructor(private readonly reader: Reader) {}

  async execute({ visit, model, name, parameters }: GetView): Promise<Read<EventData | Refusal> | Refusal> {
    const query = readBody(ReadQuery, parameters);
    if (query instanceof Refusal) return query;
    const alias = model.hasAliases ? wordKey(name) : undefined;
    const { position, rows } = await this.reader.atLeast(visit, query.minPosition, (tables) =>
      tables.find(model, model.idsFor(name), alias),
    );
    const [row] = rows;
    const view = row && (await this.reader.show(visit, (sight) => sight.view(model, row.state)));
    return { position, answer: view ?? notFound(model.kind.name, name) };
  }
}

import { notFound, wordKey, type EventData, type Model, type Refusal } from '@leyline/kernel';
import type { Admission } from '@leyline/platform';
import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Reader, type Read } from './reader.js';

export class GetView extends Query<Read<EventData | Refusal>> {
  constructor(
    readonly admission: Admission,
    readonly model: Model,
    readonly name: string,
    readonly minPosition: number | undefined,
  ) {
    super();
  }
}

@QueryHandler(GetView)
export class GetViewHandler implements IQueryHandler<GetView> {
  constructor(private readonly reader: Reader) {}

  async execute({ admission, model, name, minPosition }: GetView): Promise<Read<EventData | Refusal>> {
    const alias = model.hasAliases ? wordKey(name) : undefined;
    const { position, rules, rows } = await this.reader.atLeast(admission, minPosition, (tables) =>
      tables.find(model, model.idsFor(name), alias),
    );
    const [row] = rows;
    const view = row && (await this.reader.show(admission, (sight) => sight.view(model, row.state, rules)));
    return { position, answer: view ?? notFound(model.kind.name, name) };
  }
}

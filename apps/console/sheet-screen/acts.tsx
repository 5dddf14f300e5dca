import { Link } from 'wouter';
import { summaryOf } from '../commands/form-schema.js';
import { Card } from '../parts/page.js';
import { fieldOf } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';
import { counted } from '../schema/words.js';
import { useTable } from '../world/table.js';
import type { Offer } from './offers.js';

const MOST_UNFOLDED = 6;

/** A sheet may fill either of two fields of one command, as a healer's or as a patient's. */
function titleOf({ command: { title, schema, startsFrom }, field }: Offer): string {
  const kind = startsFrom.find((start) => start.field === field)?.kind;
  const isFirst = startsFrom.find((start) => start.kind === kind)?.field === field;
  return isFirst ? title : `${title}, as the ${titleOfField(field, fieldOf(schema, field)).toLowerCase()}`;
}

interface ActsProps {
  readonly offers: readonly Offer[];
  /** Of what each form is filled with. */
  readonly id: string;
}

function Links({ offers, id, asButtons }: ActsProps & { asButtons?: boolean }) {
  const { ruleset } = useTable();
  return (
    <ul className={asButtons ? 'actions' : undefined}>
      {offers.map((offer) => {
        const { name } = offer.command;
        return (
          <li key={`${name}/${offer.field}`}>
            <Link
              href={`/commands/${name}/${offer.field}/${id}`}
              className={asButtons ? `button ${name === ruleset.mainAct ? 'primary' : ''}` : undefined}
              title={summaryOf(offer.command, ruleset)}
            >
              {titleOf(offer)}
            </Link>
          </li>
        );
      })}
    </ul>
  );
}

/** The first few at hand, and the rest by topic. The sheet itself does what a command that `edits` it would. */
export function Acts({ offers, id }: ActsProps) {
  const { topics } = useTable().ruleset;
  const first = offers.filter(({ command }) => command.edits === undefined).slice(0, MOST_UNFOLDED);
  const rest = offers.filter((offer) => !first.includes(offer));
  if (offers.length === 0) return null;
  return (
    <Card title="What can be done">
      {first.length > 0 && <Links offers={first} id={id} asButtons />}
      {rest.length > 0 && (
        <details>
          <summary>{counted(rest.length, 'more act')}</summary>
          <div className="offers-by-topic">
            {topics.map((topic) => {
              const own = rest.filter(({ command }) => command.topic === topic);
              if (own.length === 0) return null;
              return (
                <div key={topic}>
                  <h3>{topic}</h3>
                  <Links offers={own} id={id} />
                </div>
              );
            })}
          </div>
        </details>
      )}
    </Card>
  );
}

import { useCombobox } from 'downshift';
import { useEffect, useMemo, useRef, useState } from 'react';
import { listAt, textAt } from '../schema/json.js';
import { itemsOf, REFERS_TO } from '../schema/shapes.js';
import { figure, inWords } from '../schema/words.js';
import { Chip, Emptied } from './chips.js';
import { matching, named, useChoices, type Choice } from './choices.js';
import { Frame, type FieldProps, type Wiring } from './field-frame.js';

const MOST_OFFERED = 50;

interface PickerProps {
  readonly wiring: Wiring;
  readonly choices: readonly Choice[];
  /** What the box shows while no one is typing in it. */
  readonly shown: string;
  readonly placeholder: string;
  /** At each keystroke: the one whose whole name the box holds, if any. */
  readonly onType: (id: string | undefined) => void;
  readonly onPick: (id: string) => void;
}

const onlyOne = ([first, second]: readonly Choice[]) => (second ? undefined : first);

/** Text that names no one stays in the box, and keeps its form from being sent. */
function Picker({ wiring, choices, shown, placeholder, onType, onPick }: PickerProps) {
  const box = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<{ text: string; id?: string }>();
  const search = typed?.text.trim() ?? '';
  const namesakes = useMemo(() => (search ? named(choices, search) : []), [choices, search]);
  const found = useMemo(
    () => (search ? [...new Set([...namesakes, ...matching(choices, search)])] : choices),
    [choices, namesakes, search],
  );
  const items = found.slice(0, MOST_OFFERED);
  const { isOpen, highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items,
    inputId: wiring.id,
    labelId: `${wiring.id}label`,
    inputValue: typed?.text ?? shown,
    selectedItem: null,
    itemToString: (item) => item?.name ?? '',
    // Enter and Tab take what is highlighted, so of two with one name neither is.
    stateReducer: (_, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputChange && changes.inputValue?.trim()
        ? { ...changes, highlightedIndex: named(choices, changes.inputValue).length > 1 ? -1 : 0 }
        : changes,
    onIsOpenChange({ isOpen: opens, selectedItem }) {
      if (opens) return;
      const chosen = selectedItem ?? onlyOne(namesakes);
      if (chosen) onPick(chosen.id);
      if (chosen || !search) setTyped(undefined);
    },
  });
  const type = (text: string) => {
    const id = onlyOne(named(choices, text))?.id;
    setTyped({ text, id });
    onType(id);
  };
  const fault = search && typed?.id === undefined ? 'Choose one from the list, or empty the box.' : '';
  useEffect(() => box.current?.setCustomValidity(fault), [fault]);
  return (
    <div className="picker">
      <input
        {...getInputProps({
          ...wiring,
          ...(fault && !isOpen && { 'aria-invalid': true }),
          ref: box,
          placeholder,
          onChange: ({ currentTarget }) => type(currentTarget.value),
          onFocus: ({ currentTarget }) => currentTarget.select(),
        })}
      />
      {fault && !isOpen && (
        <p className="issue" role="alert">
          {fault}
        </p>
      )}
      <div className="menu" hidden={!isOpen}>
        <ul {...getMenuProps()}>
          {isOpen &&
            items.map((item, index) => (
              <li key={item.id} {...getItemProps({ item, index })} data-active={index === highlightedIndex}>
                <bdi>{item.name}</bdi> <span className="muted">{item.note}</span>
              </li>
            ))}
        </ul>
        {found.length === 0 && (
          <p className="hint">{search ? 'Nothing has that name.' : 'There is none to choose.'}</p>
        )}
        {found.length > items.length && (
          <p className="hint">Type to search {figure(found.length - items.length)} more.</p>
        )}
      </div>
    </div>
  );
}

const nameIn = (choices: readonly Choice[], id: string) =>
  (choices.find((each) => each.id === id) ?? named(choices, id)[0])?.name ?? inWords(id);

export function ReferenceField(field: FieldProps) {
  const choices = useChoices(field.schema[REFERS_TO] ?? '', field.path);
  const shown = nameIn(choices, textAt(field.draft) ?? '');
  return (
    <Frame field={field}>
      {(wiring) => (
        <Picker
          wiring={wiring}
          choices={choices}
          shown={shown}
          placeholder="Search…"
          onType={field.onChange}
          onPick={field.onChange}
        />
      )}
    </Frame>
  );
}

/** In the order chosen, which is that of their dice. One may be chosen twice, as a spell may be prepared twice. */
export function ReferencesField(field: FieldProps) {
  const choices = useChoices(itemsOf(field.schema)[REFERS_TO] ?? '', field.path);
  const ids = listAt(field.draft).map(String);
  // A name counts as soon as it is typed whole, and is taken back if the typing goes on.
  const [tentative, setTentative] = useState<{ without: unknown }>();
  const { without } = tentative ?? { without: field.draft };
  const type = (id?: string) => {
    setTentative(id === undefined ? undefined : { without });
    field.onChange(id === undefined ? without : [...listAt(without), id]);
  };
  const settle = (draft: unknown) => {
    setTentative(undefined);
    field.onChange(draft);
  };
  return (
    <Frame field={field}>
      {(wiring) => (
        <>
          <Picker
            wiring={wiring}
            choices={choices}
            shown=""
            placeholder="Add…"
            onType={type}
            onPick={(id) => settle([...listAt(without), id])}
          />
          <ul className="chips">
            {ids.map((id, index) => (
              <Chip
                key={index}
                text={nameIn(choices, id)}
                removal={`Remove ${nameIn(choices, id)}`}
                onRemove={() => settle(ids.toSpliced(index, 1))}
              />
            ))}
          </ul>
          <Emptied {...field} />
        </>
      )}
    </Frame>
  );
}

import { useCombobox } from 'downshift';
import { X } from 'lucide-react';
import { useState } from 'react';
import { listAt, textAt } from '../schema/json.js';
import { itemsOf, REFERS_TO } from '../schema/shapes.js';
import { figure } from '../schema/words.js';
import { matching, useChoices, type Choice } from './choices.js';
import { Frame, type FieldProps, type Wiring } from './field-frame.js';

const MOST_OFFERED = 50;

interface PickerProps {
  readonly wiring: Wiring;
  readonly choices: readonly Choice[];
  /** What the box shows while no one is typing in it. */
  readonly shown: string;
  readonly placeholder: string;
  readonly onPick: (id: string | undefined) => void;
}

function Picker({ wiring, choices, shown, placeholder, onPick }: PickerProps) {
  const [search, setSearch] = useState<string>();
  const found = matching(choices, search ?? '');
  const items = found.slice(0, MOST_OFFERED);
  const { isOpen, highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items,
    inputId: wiring.id,
    labelId: `${wiring.id}label`,
    inputValue: search ?? shown,
    selectedItem: null,
    itemToString: (item) => item?.name ?? '',
    stateReducer: (_, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputChange && changes.inputValue
        ? { ...changes, highlightedIndex: 0 }
        : changes,
    onSelectedItemChange: ({ selectedItem }) => selectedItem && onPick(selectedItem.id),
    onIsOpenChange: ({ isOpen: opens }) => opens || setSearch(undefined),
  });
  const type = (text: string) => {
    setSearch(text);
    if (text === '') onPick(undefined);
  };
  return (
    <div className="picker">
      <input
        {...getInputProps({
          ...wiring,
          placeholder,
          onChange: ({ currentTarget }) => type(currentTarget.value),
          onFocus: ({ currentTarget }) => currentTarget.select(),
        })}
      />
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

const nameIn = (choices: readonly Choice[], id: string) => choices.find((each) => each.id === id)?.name ?? id;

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
  const add = (id?: string) => id !== undefined && field.onChange([...ids, id]);
  return (
    <Frame field={field}>
      {(wiring) => (
        <>
          <Picker wiring={wiring} choices={choices} shown="" placeholder="Add…" onPick={add} />
          {ids.length > 0 && (
            <ul className="chips">
              {ids.map((id, index) => (
                <li key={index}>
                  <bdi>{nameIn(choices, id)}</bdi>
                  <button
                    type="button"
                    className="icon"
                    aria-label={`Remove ${nameIn(choices, id)}`}
                    onClick={() => field.onChange(ids.toSpliced(index, 1))}
                  >
                    <X aria-hidden />
                  </button>
                </li>
              ))}
            </ul>
          )}
        </>
      )}
    </Frame>
  );
}

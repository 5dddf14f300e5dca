const PREFIX = 'labels.';
const HEADING = /^(labels?)\s*[.:]\s*(.+)$/i;

export const labelPath = (name: string) => PREFIX + name;

/** The name of the label at a path of a sheet, if it is one. */
export function labelAt(path: string): string | undefined {
  return path.startsWith(PREFIX) ? path.slice(PREFIX.length) : undefined;
}

/** Letter case counts in a label's name, unless the whole heading has been capitalised: "Labels.Party" is `party`. */
export function labelHeaded(heading: string): string | undefined {
  const [, prefix = '', name] = HEADING.exec(heading) ?? [];
  if (name === undefined) return undefined;
  const isCapitalised =
    prefix === prefix.toUpperCase() ||
    (prefix !== prefix.toLowerCase() && name.slice(1) === name.slice(1).toLowerCase());
  return isCapitalised ? name.toLowerCase() : name;
}

const SCIENTIFIC = /^\d(?:[.,](\d+))?E\+\d\d$/;
const DIGITS_KEPT = 15;

/** A spreadsheet shows a long number so, and saves what it shows. */
export function isRounded(cell: string): boolean {
  return SCIENTIFIC.test(cell);
}

/** Whether a cell is what a spreadsheet makes of a label by taking it for a number or a truth value, as 7 is of 007. */
export function isResaved(cell: string, label: string): boolean {
  if (/^(true|false)$/i.test(label)) return cell === label.toUpperCase();
  if (!/^\+?\d+(\.\d+)?$/.test(label)) return false;
  const rounded = SCIENTIFIC.exec(cell);
  if (rounded)
    return Number(Number(label).toExponential(rounded[1]?.length ?? 0)) === Number(cell.replace(',', '.'));
  const digits = label.replace(/^\+?0*(?=\d)/, '');
  return (
    cell ===
    (digits.includes('.') ? String(Number(digits)) : digits.slice(0, DIGITS_KEPT).padEnd(digits.length, '0'))
  );
}

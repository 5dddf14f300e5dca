import type { ReactNode } from 'react';

interface HeadedRowsProps {
  /** The first is over the rows' own headings. */
  readonly headings: readonly string[];
  readonly rows: readonly { readonly heading: string; readonly cells: readonly ReactNode[] }[];
}

/** The head and body of a table in which each column and each row has a heading. */
export function HeadedRows({ headings, rows }: HeadedRowsProps) {
  return (
    <>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ heading, cells }, row) => (
          <tr key={row}>
            <th scope="row">{heading}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </>
  );
}

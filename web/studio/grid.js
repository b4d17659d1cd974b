// A list as a grid of cells, which takes a paste from a spreadsheet. Only the rows in view are in the page.
import { make, say } from "./dom.js";

/** In pixels, as `style.css` has it. */
const ROW_HEIGHT = 32;
const ROWS_IN_PAGE = 60;
/** Stands for a line break, which a field cannot hold. */
const BREAK = "↵";

/** @typedef {{ row: number, column: number, text: string, isPasted: boolean }} CellEdit */

export class Grid {
  /** @param {(edit: CellEdit) => void} [onEdit] Without it the cells can only be read. */
  constructor(onEdit) {
    this.onEdit = onEdit;
    /** @type {string[][]} */
    this.rows = [];
    /** @type {Map<string, HTMLInputElement>} The fields in the page, by row and column. */
    this.fields = new Map();
    this.sheet = make("div");
    this.element = make("div", { className: "grid", onscroll: () => this.show(this.rows) }, this.sheet);
  }

  /** @param {string[][]} rows */
  show(rows) {
    this.rows = rows;
    // An empty row and an empty column are there to be typed in.
    const spare = this.onEdit ? 1 : 0;
    // The cell that has the caret stays, even if it and those before it have been emptied.
    const focused = [...this.fields].find(([, field]) => field === document.activeElement)?.[0].split(" ").map(Number) ?? [0, 0];
    const height = Math.max(rows.length + spare, focused[0] + 1);
    const width = Math.max(rows.reduce((most, row) => Math.max(most, row.length), 1) + spare, focused[1] + 1);
    this.sheet.style.cssText = `height:${height * ROW_HEIGHT}px;--columns:${width}`;
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_HEIGHT) - 10);
    const unused = new Set(this.fields.keys());
    /** @type {Element | undefined} */
    let before;
    for (let row = first; row < Math.min(height, first + ROWS_IN_PAGE); row++) {
      for (let column = 0; column < width; column++) {
        const key = `${row} ${column}`;
        const field = this.fields.get(key) ?? this.newField(row, column);
        if (!field.isConnected || !unused.has(key)) this.sheet.insertBefore(field, before ? before.nextSibling : this.sheet.firstChild);
        // What is being typed is newer than what the engine has answered.
        if (!field.dataset.isTyped) field.value = rows[row]?.[column]?.replaceAll("\n", BREAK) ?? "";
        this.fields.set(key, field);
        unused.delete(key);
        before = field;
      }
    }
    for (const key of unused) {
      const field = this.fields.get(key);
      this.fields.delete(key);
      field?.remove();
    }
  }

  /** @param {number} row @param {number} column */
  newField(row, column) {
    const name = say(`Row ${row + 1}, column ${column + 1}`, `Fila ${row + 1}, columna ${column + 1}`);
    const field = make("input", { ariaLabel: name, readOnly: !this.onEdit, spellcheck: false });
    field.style.cssText = `top:${row * ROW_HEIGHT}px;--column:${column}`;
    field.oninput = () => {
      field.dataset.isTyped = "yes";
      this.onEdit?.({ row, column, text: field.value.replaceAll(BREAK, "\n"), isPasted: false });
    };
    field.onblur = () => delete field.dataset.isTyped;
    field.onpaste = (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (!/[\t\n]/.test(text) || !this.onEdit) return;
      event.preventDefault();
      delete field.dataset.isTyped;
      this.onEdit({ row, column, text, isPasted: true });
    };
    field.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if ((ctrlKey || metaKey) && /^[zy]$/i.test(key)) delete field.dataset.isTyped;
      const down = { ArrowDown: 1, Enter: 1, ArrowUp: -1 }[key];
      if (down) this.fields.get(`${row + down} ${column}`)?.focus();
    };
    return field;
  }
}

import { isSubmitButton } from './forms.js';

/** Finds what belongs to fields and forms with one search of each tree. It holds only while the page stands still. */
export class FieldIndex {
  readonly #labels = new Map<Node, Map<Element | null, Element[]>>();
  readonly #defaultButtons = new Map<Node, Map<Element | null, HTMLButtonElement>>();

  /** A field's own `labels` would search the whole document, for each field. */
  labelsOf(field: Element): Element[] {
    const tree = field.getRootNode() as Document;
    let byField = this.#labels.get(tree);
    if (!byField) {
      byField = new Map();
      for (const label of tree.querySelectorAll('label')) byField.set(label.control, [...(byField.get(label.control) ?? []), label]);
      byField.delete(null);
      this.#labels.set(tree, byField);
    }
    return byField.get(field) ?? [];
  }

  /** Enter in a field clicks its form's first button, which may send the form elsewhere. */
  defaultButtonOf(form: HTMLFormElement): HTMLButtonElement | undefined {
    const tree = form.getRootNode() as Document;
    if (!this.#defaultButtons.has(tree)) {
      const buttons = [...tree.querySelectorAll('button,input')].filter(isSubmitButton).reverse();
      this.#defaultButtons.set(tree, new Map(buttons.map((button) => [button.form, button])));
    }
    return this.#defaultButtons.get(tree)?.get(form);
  }
}

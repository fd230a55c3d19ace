// A task's plan is what a person would be told to do, in the page's own words. It names no tool, selector or address.
// Each step is `{ control: { role, name, row? }, fields?, value? }`, where `row` is something that the control's row says.

export const button = (name, row) => ({ role: 'button', name, row });
export const link = (name, row) => ({ role: 'link', name, row });

/** Fills in the fields that have these labels, if any, and presses the control. */
export const press = (control, fields) => ({ control, fields });

/** Gives a field its text, its option or its tick. */
export const set = (control, value) => ({ control, value });

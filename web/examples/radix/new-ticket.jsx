import { Checkbox, Dialog, RadioGroup } from 'radix-ui';
import { useState } from 'react';
import { Choice } from './choice.jsx';

/** `add` returns its objection to a ticket, if it has one. */
export function NewTicket({ add }) {
  const [open, setOpen] = useState(false);
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger>New ticket</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="popup dialog" aria-describedby={undefined}>
          <Dialog.Title>New ticket</Dialog.Title>
          <TicketForm add={add} close={() => setOpen(false)} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function TicketForm({ add, close }) {
  const [objection, setObjection] = useState();
  const submit = (event) => {
    event.preventDefault();
    const found = add(Object.fromEntries(new FormData(event.currentTarget)));
    if (found) setObjection(found);
    else close();
  };
  return (
    <form onSubmit={submit}>
      <label>
        Subject <input name="subject" required />
      </label>
      <Choice label="Priority" name="priority" defaultValue="Low" options={['Low', 'High']} />
      <RadioGroup.Root aria-label="Team" name="team" defaultValue="Support">
        {['Support', 'Billing'].map((team) => (
          <label key={team} htmlFor={team}>
            <RadioGroup.Item id={team} value={team} /> {team}
          </label>
        ))}
      </RadioGroup.Root>
      <label htmlFor="private">
        <Checkbox.Root id="private" name="private" /> Private
      </label>
      <p role="alert">{objection}</p>
      <footer>
        <Dialog.Close>Cancel</Dialog.Close> <button type="submit">Create</button>
      </footer>
    </form>
  );
}

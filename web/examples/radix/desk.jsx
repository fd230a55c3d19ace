// A help desk made of Radix components as they come. It knows nothing of footfall.
import { DropdownMenu, Switch, Tabs, Toast } from 'radix-ui';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Choice } from './choice.jsx';
import { NewTicket } from './new-ticket.jsx';

const FIRST_TICKETS = [
  { id: 'T-1', subject: 'Printer is on fire', priority: 'High', team: 'Support', status: 'Open' },
  { id: 'T-2', subject: 'Charged twice', priority: 'High', team: 'Billing', status: 'Open' },
  { id: 'T-3', subject: 'Typo in the footer', priority: 'Low', team: 'Support', status: 'Open' },
];
let lastNumber = FIRST_TICKETS.length;

function Row({ ticket, resolve, remove }) {
  return (
    <tr>
      <th scope="row">{ticket.id}</th>
      <td className="subject">{ticket.subject}</td>
      <td className="filed">{[ticket.priority, ticket.team, ticket.private && 'private'].filter(Boolean).join(', ')}</td>
      <td className="status">{ticket.status}</td>
      <td>
        <DropdownMenu.Root>
          <DropdownMenu.Trigger aria-label="Actions">…</DropdownMenu.Trigger>
          <DropdownMenu.Portal>
            <DropdownMenu.Content className="popup">
              <DropdownMenu.Item disabled={ticket.status !== 'Open'} onSelect={resolve}>
                Resolve
              </DropdownMenu.Item>
              <DropdownMenu.Item onSelect={remove}>Delete</DropdownMenu.Item>
            </DropdownMenu.Content>
          </DropdownMenu.Portal>
        </DropdownMenu.Root>
      </td>
    </tr>
  );
}

function Desk() {
  const [tickets, setTickets] = useState(FIRST_TICKETS);
  const [priority, setPriority] = useState('Any');
  const [digest, setDigest] = useState(false);
  const [notice, setNotice] = useState();

  const add = (ticket) => {
    if (tickets.some(({ subject }) => subject === ticket.subject)) return `There is already a ticket called "${ticket.subject}".`;
    const id = `T-${++lastNumber}`;
    setTickets([...tickets, { ...ticket, id, status: 'Open' }]);
    setNotice(`Created ${id}`);
  };
  const resolve = (ticket) => setTickets(tickets.map((other) => (other === ticket ? { ...ticket, status: 'Resolved' } : other)));
  const remove = (ticket) => {
    setTickets(tickets.filter((other) => other !== ticket));
    setNotice(`Deleted ${ticket.id}`);
  };
  const shown = tickets.filter((ticket) => priority === 'Any' || ticket.priority === priority);

  return (
    <main>
      <h1>Help desk</h1>
      <Tabs.Root defaultValue="tickets">
        <Tabs.List aria-label="Sections">
          <Tabs.Trigger value="tickets">Tickets</Tabs.Trigger>
          <Tabs.Trigger value="settings">Settings</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="tickets">
          <header>
            <Choice label="Show priority" value={priority} onValueChange={setPriority} options={['Any', 'Low', 'High']} />
            <NewTicket add={add} />
          </header>
          <table>
            <tbody>
              {shown.map((ticket) => (
                <Row key={ticket.id} ticket={ticket} resolve={() => resolve(ticket)} remove={() => remove(ticket)} />
              ))}
            </tbody>
          </table>
        </Tabs.Content>
        <Tabs.Content value="settings">
          <label htmlFor="digest">
            <Switch.Root id="digest" checked={digest} onCheckedChange={setDigest} /> Daily digest
          </label>
        </Tabs.Content>
      </Tabs.Root>
      <Toast.Provider duration={60_000}>
        {notice && (
          <Toast.Root key={notice} className="popup toast" onOpenChange={() => setNotice()}>
            <Toast.Title className="notice">{notice}</Toast.Title>
            <Toast.Close>Dismiss</Toast.Close>
          </Toast.Root>
        )}
        <Toast.Viewport className="toasts" />
      </Toast.Provider>
    </main>
  );
}

createRoot(document.getElementById('desk')).render(<Desk />);

import { createRoot } from 'react-dom/client';
import { RouterProvider } from 'react-router/dom';
import { router } from './routes.jsx';

createRoot(document.getElementById('app')).render(<RouterProvider router={router} />);

// The app is on screen before the core has loaded.
export const agent = import('./agent.js');

import { createBrowserRouter, Link, Outlet } from 'react-router';
import { useCart } from './store.js';

function Layout() {
  const count = useCart(({ items }) => items.length);
  return (
    <>
      <nav>
        <Link to="/">Products</Link> <Link to="/cart">Cart ({count})</Link>
      </nav>
      <Outlet />
    </>
  );
}

function Products() {
  const { add } = useCart();
  return ['Kettle', 'Lamp'].map((item) => (
    <button key={item} type="button" onClick={() => add(item)}>
      Add {item}
    </button>
  ));
}

function Cart() {
  const { items, pay } = useCart();
  return (
    <main>
      <p role="status">{items.join(', ') || 'Empty'}</p>
      <button type="button" disabled={items.length === 0} onClick={pay}>
        Pay
      </button>
    </main>
  );
}

export const routes = [
  {
    Component: Layout,
    children: [
      { index: true, Component: Products, handle: { footfall: { name: 'products' } } },
      { path: 'cart', lazy: async () => ({ Component: Cart }) },
    ],
  },
];

export const router = createBrowserRouter(routes);

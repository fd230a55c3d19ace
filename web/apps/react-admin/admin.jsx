// react-admin as its tutorial sets it up: stock components over a REST API. It knows nothing of footfall.
import simpleRestProvider from 'ra-data-simple-rest';
import {
  Admin,
  Create,
  Datagrid,
  Edit,
  fetchUtils,
  List,
  Resource,
  required,
  SearchInput,
  SimpleForm,
  TextField,
  TextInput,
} from 'react-admin';
import { createRoot } from 'react-dom/client';

const session = (method, body) => fetchUtils.fetchJson('/api/session', { method, body: JSON.stringify(body) });

const authProvider = {
  login: (credentials) => session('POST', credentials).then(() => {}),
  async logout() {
    await cookieStore.delete('session');
  },
  async checkAuth() {
    if (!document.cookie.includes('session=')) throw new Error('Please sign in');
  },
  async checkError({ status }) {
    if (status === 401) throw new Error('Please sign in');
  },
};

const list = (field) => (
  <List filters={[<SearchInput key="q" source="q" alwaysOn />]}>
    <Datagrid rowClick="edit">
      <TextField source="id" />
      <TextField source={field} />
    </Datagrid>
  </List>
);

const postForm = (
  <SimpleForm>
    <TextInput source="title" validate={required()} />
    <TextInput source="body" multiline />
  </SimpleForm>
);

const tagEdit = (
  <Edit mutationMode="optimistic">
    <SimpleForm>
      <TextInput source="name" />
    </SimpleForm>
  </Edit>
);

createRoot(document.getElementById('root')).render(
  <Admin dataProvider={simpleRestProvider('/api')} authProvider={authProvider} disableTelemetry>
    <Resource name="posts" list={list('title')} edit={<Edit>{postForm}</Edit>} create={<Create redirect="list">{postForm}</Create>} />
    <Resource name="tags" list={list('name')} edit={tagEdit} />
  </Admin>,
);

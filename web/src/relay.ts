export * from './transport/relay/index.js';
export * from './ui/pairing/show.js';

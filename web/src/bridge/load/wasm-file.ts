// The type of an imported `.wasm` file: its address from a bundler's file loader, or the module itself in workerd.

declare const wasm: string | WebAssembly.Module;

export default wasm;

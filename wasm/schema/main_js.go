// Command schema is the WebAssembly module that checks full JSON Schema. It is apart from footfall.wasm
// so that only those who ask for it download it.
package main

import (
	"syscall/js"

	"footfall/core/input"
	"footfall/core/input/jsonschema"
)

// build is set by the linker.
var build string

// schemas holds what is compiled, by number, until JavaScript frees it.
var (
	schemas    = map[int]input.CompiledSchema{}
	lastNumber int
)

func main() {
	operations := map[string]any{"compile": js.FuncOf(compile), "check": js.FuncOf(check), "free": js.FuncOf(free)}
	js.Global().Get("footfall").Call("install", operations, map[string]any{"build": build})
	select {} // Returning would end the program.
}

// compile returns the schema's number, or why it does not compile.
func compile(_ js.Value, args []js.Value) any {
	schema, err := jsonschema.Compile(args[0].String())
	if err != nil {
		return err.Error()
	}
	lastNumber++
	schemas[lastNumber] = schema
	return lastNumber
}

func check(_ js.Value, args []js.Value) any { return schemas[args[0].Int()].Check(args[1].String()) }

func free(_ js.Value, args []js.Value) any {
	delete(schemas, args[0].Int())
	return nil
}

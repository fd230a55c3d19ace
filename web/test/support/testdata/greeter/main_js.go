// Command greeter is somebody else's Go module, to share a page with footfall.
package main

import "syscall/js"

func main() {
	js.Global().Set("greet", js.FuncOf(func(_ js.Value, args []js.Value) any { return "hello, " + args[0].String() }))
	select {}
}

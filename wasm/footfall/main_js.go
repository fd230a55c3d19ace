// Command footfall is the WebAssembly module behind the JavaScript package.
package main

import "footfall/jsbridge"

// build is set by the linker.
var build string

func main() {
	jsbridge.Install(build)
	select {} // Returning would end the program, and with it the bridge.
}

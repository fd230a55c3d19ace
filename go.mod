module footfall

go 1.26

toolchain go1.26.8

require (
	github.com/google/go-cmp v0.7.0
	github.com/santhosh-tekuri/jsonschema/v5 v5.3.1
	pgregory.net/rapid v1.3.0
)

# The conformance traces and the benchmarks live outside this repository.
SHARED ?= ../shared
SUITES ?= graph fire presence ledgers approval policies journeys port extras
BENCHMARKS ?= scaling startup sensor inspector persist soak watching answer rows outline redrawing

GOLANGCI_VERSION := v2.15.0

# Named one by one, because ./... would also search node_modules.
GO_NATIVE := ./core/... ./jsbridge/... ./sensor/...
GO_EXAMPLES := ./web/examples/...
GO_WASM := $(GO_NATIVE) ./wasm/...
JS_TESTS := $(wildcard $(foreach dir,apps versus build tools test/node test/browser test/docs test/package,web/$(dir)/*.test.mjs))
# These run a second time with each session a message away from its page, as in the extension.
CHANNEL_TESTS := approval-card checks combobox driver driver-gates edits forms gestures names outcomes places recording records use

REPLAY := node $(SHARED)/conformance/replay.mjs
TRACES := $(SUITES:%=$(SHARED)/conformance/traces/%.jsonl)
# Where the build leaves the modules as Go linked them, before they are rewritten.
PLAIN := .tools/build/plain

BIN := node_modules/.bin
NPM_INSTALLED := node_modules/.installed-lock.json

# Some builds of golangci-lint do not know their own version, but only v2 has a "formatters" command.
GOLANGCI_ON_PATH := $(shell golangci-lint help 2>/dev/null | grep -q formatters && command -v golangci-lint)
GOLANGCI_PINNED := .tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
GOLANGCI := $(or $(GOLANGCI_ON_PATH),$(GOLANGCI_PINNED))

.PHONY: help build demo orders test test-go test-js lint lint-go lint-js lint-types layers conformance consumers apps versus bench

help:
	@echo 'make build        build the wasm, the scripts, their types and the extension into web/dist'
	@echo 'make demo         build, then serve the demo shop'
	@echo 'make orders       build, then serve the order desk: a server-rendered app with one script tag'
	@echo 'make test         run the Go, Node and browser tests (needs Chromium)'
	@echo 'make lint         check formatting, lint rules, types and layering'
	@echo 'make conformance  replay the recorded traces in $(SHARED)/conformance, on the plain and the rewritten wasm'
	@echo 'make consumers    try the package under bundlers, workerd and Firefox, and from a git URL (needs Firefox too)'
	@echo 'make apps         do tasks on three stock apps, with a map and with none, under faults (needs Debian and micromamba; see docs/apps.md)'
	@echo 'make versus       do the same tasks through Playwright MCP too, and compare calls, tokens, time and truth (see docs/versus.md)'
	@echo 'make bench        time the workloads in $(SHARED)/bench and those in web/bench, and print download sizes'

build: layers $(NPM_INSTALLED)
	node web/build.mjs
	rm -rf web/dist/types
	$(BIN)/tsc -p web/tsconfig.build.json

demo: build
	node web/demo/serve.mjs

orders: build
	go run ./web/examples/orders

test: test-go test-js

test-go: layers
	go test $(GO_NATIVE)

test-js: build
	node --test --test-concurrency=2 $(JS_TESTS)
	CHANNEL=messages node --test --test-concurrency=2 $(CHANNEL_TESTS:%=web/test/browser/%.test.mjs)

lint: layers lint-go lint-js lint-types

# Only the wasm build can tell what is unused, since the native one lacks the bridge's entry point.
lint-go: $(GOLANGCI)
	@files=$$(gofmt -l $(GO_WASM:/...=) $(GO_EXAMPLES:/...=)) && test -z "$$files" || { echo "Run gofmt -w on:" $$files; exit 1; }
	$(GOLANGCI) run --disable unused $(GO_NATIVE) $(GO_EXAMPLES)
	GOOS=js GOARCH=wasm $(GOLANGCI) run $(GO_WASM)

lint-js: $(NPM_INSTALLED)
	$(BIN)/biome check --error-on-warnings .

lint-types: $(NPM_INSTALLED)
	$(BIN)/tsc -p web/tsconfig.json

layers:
	node web/tools/layers.mjs

conformance: build
	rm -f $(PLAIN)/*.js && cp web/dist/*.js $(PLAIN)
	$(REPLAY) --module $(PLAIN)/index.js $(TRACES)
	$(REPLAY) --module web/dist/index.js $(TRACES)
	node $(SHARED)/conformance/sensor-cases.mjs --package . $(SHARED)/conformance/sensor-cases.json

consumers: build web/consumers/$(NPM_INSTALLED)
	node --test --test-concurrency=1 $(wildcard web/consumers/*.test.mjs)

apps: build
	node web/apps/run.mjs $(ARGS)

versus: build web/versus/$(NPM_INSTALLED)
	node web/versus/run.mjs $(ARGS)

bench: build
	@node $(SHARED)/bench/run.mjs web/dist/index.js
	@node web/bench/chromium.mjs $(SHARED)/bench/workloads.mjs
	@node $(SHARED)/bench/tokens.mjs web/dist/index.js
	@node web/tools/sizes.mjs web/dist/footfall-loader.js web/dist/footfall-rest.js web/dist/footfall.js web/dist/footfall-inspector.js web/dist/footfall.wasm web/dist/footfall-schema.wasm
	@status=0; for name in $(BENCHMARKS); do node web/bench/$$name.mjs || status=1; done; exit $$status

# Comparing with a copy spares a reinstall when the lock is newer but no different.
$(NPM_INSTALLED): package-lock.json
	@cmp -s $< $@ || npm ci --include=dev --no-audit --no-fund
	@cp $< $@

web/%/$(NPM_INSTALLED): web/%/package-lock.json
	@cmp -s $< $@ || npm ci --prefix web/$* --include=dev --no-audit --no-fund
	@cp $< $@

$(GOLANGCI_PINNED):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

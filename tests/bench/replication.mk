# Bandwidth and error on the network run, and the cost of a correction and of packets beside a step's.

$(BUILD)/bench/replication: $(BUILD)/obj/tests/bench/replication/main.o $(BUILD)/obj/tests/support.a $(LOADER) \
		$(PLUGIN_ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) $^ -lcmocka -ldl -lm -o $@

.PHONY: bench-replication
bench: bench-replication
bench-replication: $(BUILD)/bench/replication all
	for seed in 0 1 2; do tests/bench/net-referee '$(CLI) net' --seed $$seed || exit; done
	$<

# A server and a client over ENet: see docs/networking.md.
NET_SAMPLES := $(BUILD)/samples/net_server $(BUILD)/samples/net_client

$(BUILD)/obj/samples/net/%.o: LOCAL_FLAGS := $(SCENE_FLAGS)
$(NET_SAMPLES): $(BUILD)/samples/net_%: $(BUILD)/obj/samples/net/%.o $(BUILD)/obj/samples/net/game.o $(SCENE) $(LOADER)
	@mkdir -p $(@D)
	$(LINK) $^ $(SCENE_LIBS) -lenet -ldl -o $@
all: $(NET_SAMPLES)

# Locales whose decimal mark is a comma, and a character of two bytes.
TEST_LOCALES := $(BUILD)/locales/de_DE/LC_NUMERIC $(BUILD)/locales/ps_AF/LC_NUMERIC
$(BUILD)/locales/%/LC_NUMERIC:
	@mkdir -p $(@D)
	localedef -i $* -f UTF-8 $(@D)
test-scene/test_files: $(TEST_LOCALES)

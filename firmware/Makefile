# Builds the sketch with no IDE. On Debian or Ubuntu: apt install make gcc-avr arduino-core-avr
#
#   make                            build/radio_bridge.hex
#   make GUARD_CHANNEL=0            with no guard
#   make upload PORT=/dev/ttyUSB0   needs avrdude; add BAUD=57600 for a Nano's old bootloader

ARDUINO_AVR ?= /usr/share/arduino/hardware/arduino/avr
GUARD_CHANNEL ?= 6
BUILD ?= build
PORT ?= /dev/ttyACM0
BAUD ?= 115200

CORE := $(ARDUINO_AVR)/cores/arduino
FLAGS := -mmcu=atmega328p -DF_CPU=16000000L -DARDUINO=10807 -Os -flto \
	-ffunction-sections -fdata-sections -I$(CORE) -I$(ARDUINO_AVR)/variants/standard
CXX_FLAGS := $(FLAGS) -std=gnu++11 -fno-exceptions -fno-threadsafe-statics
CORE_OBJECTS := $(addprefix $(BUILD)/,main.o wiring.o wiring_digital.o hooks.o)

$(BUILD)/radio_bridge.hex: $(BUILD)/radio_bridge.elf
	avr-objcopy -O ihex -R .eeprom $< $@

$(BUILD)/radio_bridge.elf: $(BUILD)/sketch.o $(CORE_OBJECTS)
	avr-gcc $(FLAGS) -Wl,--gc-sections $^ -o $@

# Always, since GUARD_CHANNEL may have changed.
$(BUILD)/sketch.o: radio_bridge/radio_bridge.ino always | $(BUILD)
	avr-g++ $(CXX_FLAGS) -Wall -Wextra -DGUARD_CHANNEL=$(GUARD_CHANNEL) \
		-x c++ -include Arduino.h -c $< -o $@

$(BUILD)/%.o: $(CORE)/%.c | $(BUILD)
	avr-gcc $(FLAGS) -c $< -o $@

$(BUILD)/%.o: $(CORE)/%.cpp | $(BUILD)
	avr-g++ $(CXX_FLAGS) -c $< -o $@

$(BUILD):
	mkdir -p $@

upload: $(BUILD)/radio_bridge.hex
	avrdude -p atmega328p -c arduino -P $(PORT) -b $(BAUD) -D -U flash:w:$<:i

clean:
	rm -f $(BUILD)/*.o $(BUILD)/radio_bridge.*

.PHONY: always upload clean

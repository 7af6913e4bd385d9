// Propwash's radio bridge, for an Arduino Uno or Nano (ATmega328P).
//
// It reads PPM on D2 (either polarity, 4 to 8 channels) or six servo leads on D2 to D7, whichever
// it finds, and sends the widths over USB as RCF1 lines. docs/controllers.md has the wiring.

#include <util/crc16.h>

// The channel that must be above 1700 us for the sticks to count, or 0 for none. Many receivers
// repeat their last pulses when the radio is off, so set the receiver's failsafe to pull it low.
// A PPM signal with fewer channels than this has no guard.
#ifndef GUARD_CHANNEL
#define GUARD_CHANNEL 6
#endif

#if !defined(__AVR_ATmega328P__) || F_CPU != 16000000L
#error "This sketch is for a 16 MHz ATmega328P: an Arduino Uno or Nano."
#endif
static_assert(GUARD_CHANNEL >= 0 && GUARD_CHANNEL <= 8, "GUARD_CHANNEL is from 0 to 8.");

const uint32_t TICKS_PER_US = 2;
const uint32_t SYNC_TICKS = 3000 * TICKS_PER_US;
const uint32_t LINE_TICKS = 20000 * TICKS_PER_US;
const uint32_t STALE_TICKS = 100000 * TICKS_PER_US;
const uint16_t SHORTEST_US = 800, LONGEST_US = 2200, GUARD_US = 1700;
const uint8_t FEWEST_CHANNELS = 4, MOST_CHANNELS = 8, PWM_CHANNELS = 6;
const uint8_t FIRST_PIN = 2, INPUT_PINS = 0b11111100;  // of port D
const uint16_t FAILSAFE_US[] = {1500, 1500, 1000, 1500, 1500, 1000};

// ---- Edges

struct Edge {
  uint8_t pins;
  uint16_t ticks;
  uint8_t padding;
};

// It fills one aligned page, so that the low byte of an address wraps round it. GPIOR0 holds that
// byte for the next edge.
volatile Edge edges[256 / sizeof(Edge)] __attribute__((aligned(256), used));

// An edge that comes while this runs is timed late, and servo pulses can end together. In assembly
// it takes 2.5 us, since it changes no flag and so has little to save.
ISR(PCINT2_vect, ISR_NAKED) {
  asm volatile(
      "push r24 \n push r30 \n push r31 \n"
      "in r30, %[head] \n ldi r31, hi8(%[ring]) \n"
      "in r24, %[pins] \n st Z+, r24 \n"
      "lds r24, %[timer] \n st Z+, r24 \n"
      "lds r24, %[timer] + 1 \n st Z+, r24 \n st Z+, r24 \n"
      "out %[head], r30 \n"
      "pop r31 \n pop r30 \n pop r24 \n reti \n" ::[head] "I"(_SFR_IO_ADDR(GPIOR0)),
      [pins] "I"(_SFR_IO_ADDR(PIND)), [timer] "n"(_SFR_MEM_ADDR(TCNT1)), [ring] "i"(edges));
}

// Timer 1, widened to 32 bits. It must be called at least every 32 ms.
uint32_t clockTicks() {
  static uint32_t ticks;
  noInterrupts();  // the interrupt shares the latch for the timer's high byte
  uint16_t timer = TCNT1;
  interrupts();
  ticks += uint16_t(timer - uint16_t(ticks));
  return ticks;
}

// 0 for anything that is no servo pulse.
uint16_t pulseUs(uint32_t ticks) {
  uint32_t us = ticks / TICKS_PER_US;
  return us >= SHORTEST_US && us <= LONGEST_US ? us : 0;
}

// ---- PPM. Its markers are all alike, so rising edges give the widths in either polarity.

struct Ppm {
  uint16_t widthsUs[MOST_CHANNELS];
  uint8_t count;  // 0 with no signal
  uint32_t frameTicks;

  uint16_t draftUs[MOST_CHANNELS];
  uint8_t drafted, lastDrafted;
  bool isDraftSound;
  uint32_t riseTicks;

  void rise(uint32_t ticks) {
    uint32_t gapTicks = ticks - riseTicks;
    riseTicks = ticks;
    if (gapTicks > SYNC_TICKS) {
      drafted = 0;
      isDraftSound = true;
      return;
    }
    uint16_t us = pulseUs(gapTicks);
    isDraftSound = isDraftSound && us;
    if (drafted < MOST_CHANNELS) draftUs[drafted] = us;
    if (drafted < UINT8_MAX) drafted++;
  }

  void update(uint32_t nowTicks) {
    if (nowTicks - frameTicks > STALE_TICKS) count = 0;
    if (!isDraftSound || nowTicks - riseTicks <= SYNC_TICKS) return;
    // A frame that was cut short looks sound, so it must be as long as the one before.
    if (drafted >= FEWEST_CHANNELS && drafted == lastDrafted) {
      count = min(drafted, MOST_CHANNELS);
      memcpy(widthsUs, draftUs, sizeof widthsUs);
      frameTicks = nowTicks;
    }
    lastDrafted = drafted;
    isDraftSound = false;
  }
} ppm;

// ---- PWM

struct Pwm {
  uint16_t widthsUs[PWM_CHANNELS];  // 0 with no signal
  uint32_t riseTicks[PWM_CHANNELS], pulseTicks[PWM_CHANNELS];
  bool isLive;

  void fall(uint8_t channel, uint32_t ticks) {
    if (!riseTicks[channel]) return;  // it was already high at power-up
    if (uint16_t us = pulseUs(ticks - riseTicks[channel])) {
      widthsUs[channel] = us;
      pulseTicks[channel] = ticks;
    }
  }

  void update(uint32_t nowTicks) {
    isLive = true;
    for (uint8_t channel = 0; channel < PWM_CHANNELS; channel++) {
      if (nowTicks - pulseTicks[channel] > STALE_TICKS) widthsUs[channel] = 0;
      isLive = isLive && widthsUs[channel];
    }
  }
} pwm;

// Returns the time up to which every edge is now known.
uint32_t takeEdges() {
  static uint8_t tail, lastPins = INPUT_PINS;
  uint8_t head = GPIOR0 / sizeof(Edge);  // before the clock, so that no edge lies in the future
  uint32_t nowTicks = clockTicks();
  for (; tail != head; tail = (tail + 1) % (sizeof edges / sizeof(Edge))) {
    uint8_t pins = edges[tail].pins, changed = pins ^ lastPins;
    uint32_t ticks = nowTicks - uint16_t(uint16_t(nowTicks) - edges[tail].ticks);
    lastPins = pins;
    if (changed & pins & bit(FIRST_PIN)) ppm.rise(ticks);
    for (uint8_t channel = 0, pin = bit(FIRST_PIN); channel < PWM_CHANNELS; channel++, pin <<= 1) {
      if (changed & pins & pin) pwm.riseTicks[channel] = ticks;
      else if (changed & pin) pwm.fall(channel, ticks);
    }
  }
  return nowTicks;
}

// ---- RCF1

char line[80];
uint8_t lineLength, lineSent;

void append(const char *text) {
  while (*text) line[lineLength++] = *text++;
}

void appendField(uint16_t number) {
  char digits[6];
  append(",");
  append(utoa(number, digits, 10));
}

void appendChecksum() {
  uint16_t crc = 0xFFFF;
  for (uint8_t at = 0; at < lineLength; at++) crc = _crc_xmodem_update(crc, line[at]);
  append("*");
  for (int8_t shift = 12; shift >= 0; shift -= 4) {
    line[lineLength++] = "0123456789ABCDEF"[crc >> shift & 15];
  }
}

void composeLine() {
  static uint16_t sequence;
  const uint16_t *widthsUs = pwm.isLive ? pwm.widthsUs : ppm.widthsUs;
  uint8_t count = pwm.isLive ? PWM_CHANNELS : ppm.count;
  bool isValid = count;
#if GUARD_CHANNEL
  if (count >= GUARD_CHANNEL) isValid = widthsUs[GUARD_CHANNEL - 1] > GUARD_US;
#endif
  if (!isValid) {
    widthsUs = FAILSAFE_US;
    count = sizeof FAILSAFE_US / sizeof *FAILSAFE_US;
  }
  digitalWrite(LED_BUILTIN, isValid);

  lineLength = lineSent = 0;
  append("RCF1");
  appendField(sequence++);
  appendField(isValid);
  append(pwm.isLive ? ",PWM" : ",PPM");
  appendField(count);
  for (uint8_t channel = 0; channel < count; channel++) appendField(widthsUs[channel]);
  appendChecksum();
  append("\r\n");
}

void setup() {
  pinMode(LED_BUILTIN, OUTPUT);
  // Pulled up, an unused pin stays quiet and an open-collector trainer port works.
  for (uint8_t pin = FIRST_PIN; pin < FIRST_PIN + PWM_CHANNELS; pin++) pinMode(pin, INPUT_PULLUP);

  // Any other interrupt would delay an edge, so there is no millis() and no Serial.
  TIMSK0 = 0;
  UCSR0A = bit(U2X0);
  UBRR0 = 16;  // 115200 baud
  UCSR0C = bit(UCSZ01) | bit(UCSZ00);
  UCSR0B = bit(TXEN0);
  UDR0 = '\n';  // ends whatever line a reboot cut short

  TCCR1A = 0;
  TCCR1B = bit(CS11);  // a tick is 8 cycles
  GPIOR0 = 0;
  PCMSK2 = INPUT_PINS;
  PCICR = bit(PCIE2);
}

void loop() {
  static uint32_t lineTicks;
  uint32_t nowTicks = takeEdges();
  ppm.update(nowTicks);
  pwm.update(nowTicks);
  if (lineSent < lineLength) {
    if (UCSR0A & bit(UDRE0)) UDR0 = line[lineSent++];
  } else if (nowTicks - lineTicks >= LINE_TICKS) {
    lineTicks += LINE_TICKS;
    composeLine();
  }
}

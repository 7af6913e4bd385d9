// An Arduino in simavr, with a radio on its pins. Usage: board SKETCH.elf SERIAL_FD
//
// Time passes only on command, so tests don't depend on the machine's speed. Each line of standard
// input is answered with the number of bytes that the board has sent so far.
//
//   wave PERIOD_US AT_US PINS AT_US PINS ...   port D's levels, repeated from the next period on
//   run MS
//   reset

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { CYCLES_PER_US = 16, MOST_CHANGES = 64 };

typedef struct {
  long period_cycles, at_cycles[MOST_CHANGES];
  int pins[MOST_CHANGES], count;
} Wave;

static Wave playing, next = {.period_cycles = 20000 * CYCLES_PER_US, .pins = {0xFC}, .count = 1};
static int change, serial_fd;
static avr_cycle_count_t period_start;
static long bytes_sent;

static avr_cycle_count_t drive_pins(avr_t *avr, avr_cycle_count_t when, void *unused) {
  if (change == playing.count) {
    playing = next;
    period_start = when;
    change = 0;
  }
  // Without this, simavr lets the pull-ups win over the radio.
  avr_ioport_external_t levels = {.name = 'D', .mask = 0xFC, .value = playing.pins[change]};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &levels);
  for (int pin = 2; pin < 8; pin++) {
    avr_irq_t *wire = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), pin);
    avr_raise_irq(wire, playing.pins[change] >> pin & 1);
  }
  change++;
  return period_start + (change < playing.count ? playing.at_cycles[change] : playing.period_cycles);
}

static void send_byte(avr_irq_t *irq, uint32_t value, void *unused) {
  unsigned char byte = value;
  bytes_sent += write(serial_fd, &byte, 1) == 1;
}

static void read_wave(char *words) {
  next.period_cycles = strtod(words, &words) * CYCLES_PER_US;
  for (next.count = 0; *words == ' ' && next.count < MOST_CHANGES; next.count++) {
    next.at_cycles[next.count] = strtod(words, &words) * CYCLES_PER_US;
    next.pins[next.count] = strtol(words, &words, 10);
  }
}

static void power_up(avr_t *avr) {
  uint32_t flags = 0;  // no echo on the console, and no sleeping while the sketch polls
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
  change = playing.count;
  avr_cycle_timer_register(avr, 1, drive_pins, NULL);
}

int main(int count, char **arguments) {
  FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);  // simavr talks on standard output
  static elf_firmware_t firmware;
  if (count != 3 || elf_read_firmware(arguments[1], &firmware)) return 2;
  serial_fd = atoi(arguments[2]);
  firmware.frequency = CYCLES_PER_US * 1000000;
  avr_t *avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  avr_irq_t *uart = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT);
  avr_irq_register_notify(uart, send_byte, NULL);
  power_up(avr);

  char command[2048];
  while (fgets(command, sizeof command, stdin)) {
    if (!strncmp(command, "wave", 4)) read_wave(command + 4);
    if (!strncmp(command, "reset", 5)) avr_reset(avr), power_up(avr);
    if (!strncmp(command, "run", 3)) {
      avr_cycle_count_t end = avr->cycle + atol(command + 3) * 1000 * CYCLES_PER_US;
      while (avr->cycle < end) {
        if (avr_run(avr) != cpu_Running) return 1;
      }
    }
    fprintf(answers, "%ld\n", bytes_sent);
    fflush(answers);
  }
  return 0;
}

/* Runs a sketch on a simulated Arduino Uno that is wired as docs/home-made-board.md says.
 *
 *     uno_harness SKETCH.elf SERIAL_FD BACKPACK_ADDRESS
 *
 * Each input line "ROW COLUMN CLOSED MS" sets a switch and lets MS simulated milliseconds pass.
 * It is answered with the number of times that the buzzer's pin has changed so far, and the 32
 * characters of the display. With the address 0, no display is there.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { ROWS = 9, COLUMNS = 8, CYCLES_A_MS = 16000, BUZZER_PIN = 13, SDA = 9, SCL = 10 };
enum { PIN, DDR, PORT }; /* The three registers of a port, in the order of their addresses. */

static const int ROW_PINS[ROWS] = {2, 3, 4, 5, 6, 7, 8, 9, 10};
static const int COLUMN_PINS[COLUMNS] = {14, 15, 16, 17, 18, 19, 11, 12};

static avr_t *avr;
static int serial;
static unsigned closed[ROWS];
static unsigned buzzer_changes;

static uint8_t *register_of(int pin, int which) {
    return &avr->data[(pin < 8 ? 0x29 : pin < 14 ? 0x23 : 0x26) + which];
}

static uint8_t mask_of(int pin) { return 1 << (pin < 8 ? pin : pin < 14 ? pin - 8 : pin - 14); }

static int is_set(int pin, int which) { return (*register_of(pin, which) & mask_of(pin)) != 0; }

/* A column is high if it is pulled up and no closed switch joins it to a row that is driven low. */
static void conduct(void) {
    unsigned low = 0;
    for (int row = 0; row < ROWS; row++)
        if (is_set(ROW_PINS[row], DDR) && !is_set(ROW_PINS[row], PORT)) low |= closed[row];
    for (int column = 0; column < COLUMNS; column++) {
        int pin = COLUMN_PINS[column];
        *register_of(pin, PIN) &= ~mask_of(pin);
        if (is_set(pin, PORT) && !(low >> column & 1)) *register_of(pin, PIN) |= mask_of(pin);
    }
}

/* An HD44780, as its data sheet has it. It starts in eight-bit mode, with D0 to D3 not wired. */
static char memory[128];
static struct { int address, is_four_bit, has_two_rows, is_on, has_half, half; } lcd;

static void lcd_take(int is_character, int value) {
    if (is_character) memory[lcd.address++ & 127] = value;
    else if (value & 0x80) lcd.address = value & 127;
    else if (value >> 5 == 1) lcd.is_four_bit = !(value & 0x10), lcd.has_two_rows = value & 8;
    else if (value >> 3 == 1) lcd.is_on = value & 4;
    else if (value == 1) memset(memory, ' ', sizeof memory), lcd.address = 0;
}

/* The backpack's outputs: RS, R/W, E, the light, and D4 to D7. Bits count when E falls. */
static void set_outputs(int outputs) {
    static int before;
    if (before & 4 && !(outputs & 4) && !(before & 2)) {
        if (!lcd.is_four_bit) lcd_take(before & 1, before & 0xF0);
        else if (lcd.has_half ^= 1) lcd.half = before & 0xF0;
        else lcd_take(before & 1, lcd.half | before >> 4);
    }
    before = outputs;
}

/* A PCF8574 on the I2C bus. It sees every edge, also those of the matrix's scan. */
static int backpack;

static void watch_bus(void) {
    static int sda_before = 1, scl_before = 1, is_listening, is_addressed, bits, value, acknowledges;
    int scl = !is_set(SCL, DDR), sda = !is_set(SDA, DDR) && !acknowledges;
    if (backpack && ((!scl && is_set(SCL, PORT)) || (is_set(SDA, DDR) && is_set(SDA, PORT))))
        exit(3); /* An I2C line must never be driven high. */
    if (scl && scl_before && sda != sda_before) {
        is_listening = !sda, is_addressed = bits = 0; /* START or STOP */
    } else if (is_listening && scl && !scl_before && bits++ < 8) {
        value = (value << 1 | sda) & 0xFF;
    } else if (is_listening && !scl && scl_before && bits == 8) {
        if (is_addressed) set_outputs(value);
        acknowledges = is_listening = is_addressed |= backpack && value == backpack << 1;
    } else if (!scl && scl_before && bits == 9) {
        acknowledges = bits = 0;
    }
    sda_before = sda, scl_before = scl;
    *register_of(SDA, PIN) &= ~mask_of(SDA);
    if (sda && (backpack || is_set(SDA, PORT))) *register_of(SDA, PIN) |= mask_of(SDA);
}

static void run_a_millisecond(void) {
    /* A byte a millisecond never overruns the simulated receiver. */
    uint8_t byte;
    if (read(serial, &byte, 1) == 1)
        avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
    /* The wires are worked out again only when one of the nine port registers has changed. */
    uint8_t *registers = register_of(8, PIN), seen[9] = {0xFF};
    for (avr_cycle_count_t end = avr->cycle + CYCLES_A_MS; avr->cycle < end;) {
        if (memcmp(seen, registers, sizeof seen)) {
            static int buzzer;
            buzzer_changes += buzzer != is_set(BUZZER_PIN, PORT);
            buzzer = is_set(BUZZER_PIN, PORT);
            conduct();
            watch_bus();
            memcpy(seen, registers, sizeof seen);
        }
        if (avr_run(avr) == cpu_Crashed) exit(1);
    }
}

static void transmit(avr_irq_t *irq, uint32_t value, void *unused) {
    uint8_t byte = value;
    if (write(serial, &byte, 1) != 1) exit(1);
}

int main(int argc, char **argv) {
    static elf_firmware_t sketch;
    /* simavr prints on standard output, so the answers get a copy of their own. */
    int answers = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (argc != 4 || elf_read_firmware(argv[1], &sketch)) return 2;
    serial = atoi(argv[2]);
    backpack = atoi(argv[3]);
    fcntl(serial, F_SETFL, O_NONBLOCK);

    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    sketch.frequency = 1000 * CYCLES_A_MS;
    avr_load_firmware(avr, &sketch);
    uint32_t no_echo_and_no_sleep = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_and_no_sleep);
    avr_irq_register_notify(
        avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), transmit, NULL);

    int row, column, is_closed, milliseconds;
    while (scanf("%d %d %d %d", &row, &column, &is_closed, &milliseconds) == 4) {
        closed[row] = (closed[row] & ~(1u << column)) | (unsigned)is_closed << column;
        while (milliseconds--) run_a_millisecond();
        int width = lcd.is_on && lcd.has_two_rows ? 16 : 0;
        dprintf(answers, "%u %.*s%.*s\n", buzzer_changes, width, memory, width, memory + 64);
    }
    return 0;
}

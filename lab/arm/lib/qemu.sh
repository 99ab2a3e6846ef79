# shellcheck shell=bash
# The emulated computer.

# qemu_computer: sets QEMU to what every machine has in common, and KERNEL_OPTIONS to what its kernel needs.
qemu_computer() {
    local computer memory=1024
    KERNEL_OPTIONS=console=ttyAMA0
    # shellcheck disable=SC2054 # The commas are QEMU's.
    case $ARCHITECTURE in
        arm64) computer=(qemu-system-aarch64 -machine virt -cpu cortex-a53) ;;
        armhf) computer=(qemu-system-arm -machine virt,highmem=off -cpu cortex-a15) ;;
        amd64) computer=(qemu-system-x86_64 -machine q35 -cpu Nehalem -smp 2) memory=2048 KERNEL_OPTIONS='console=ttyS0 mitigations=off tsc=reliable no_timer_check' ;;
    esac
    QEMU=("${computer[@]}" -nodefaults -display none -accel tcg -m "$memory" -device virtio-rng-pci)
}

# qemu_command IMAGE DISK KERNEL-ARGUMENTS: a machine that boots from its disk.
qemu_command() {
    qemu_computer
    QEMU+=(-kernel "$1/kernel" -initrd "$1/initramfs" -append "$KERNEL_OPTIONS net.ifnames=0 quiet $3"
        -drive "file=$2,format=raw,if=virtio,cache=unsafe")
}

# qemu_diskless u-boot|uefi: a 64-bit machine that has only that firmware.
qemu_diskless() {
    qemu_computer
    case $1 in
        u-boot) QEMU+=(-bios /usr/lib/u-boot/qemu_arm64/u-boot.bin) ;;
        uefi) QEMU+=(-bios /usr/share/qemu-efi-aarch64/QEMU_EFI.fd) ;;
        *) die_of_usage "LAB_FIRMWARE is u-boot or uefi" ;;
    esac
}

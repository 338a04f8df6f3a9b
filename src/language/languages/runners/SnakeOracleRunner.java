import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Plays a JVM solution many times, with a new class loader, and so new statics, for each case.
 *
 * <p>Usage: SnakeOracleRunner CLASS_PATH MAIN_CLASS REQUESTS REPLIES.
 */
public final class SnakeOracleRunner {
    private static final int DECLINED = 255;
    private static final int RUNNING = -1;

    /** The exit status of the current case. Once it has one, its output is dropped. */
    private static final AtomicInteger STATUS = new AtomicInteger();
    private static final ThreadGroup THREADS = new ThreadGroup("main");
    private static final Map<String, Optional<byte[]>> CLASS_FILES = new ConcurrentHashMap<>();
    private static final InputStream INPUT = new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
    };
    private static final OutputStream OUTPUT = new CaseOutput(FileDescriptor.out);
    private static final OutputStream ERRORS = new CaseOutput(FileDescriptor.err);
    private static URLClassLoader libraries;

    public static void main(String[] arguments) throws Exception {
        File classPath = new File(arguments[0]);
        String mainClass = arguments[1];
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        libraries = new URLClassLoader(new URL[] {classPath.toURI().toURL()}, platform);
        try (InputStream requests = new FileInputStream(arguments[2]);
                OutputStream replies = new FileOutputStream(arguments[3])) {
            while (requests.read() >= 0) {
                replies.write(play(mainClass));
            }
        }
        Runtime.getRuntime().halt(0);
    }

    /** Takes the place of {@code System.exit} in the solution's classes. */
    public static void exit(int status) {
        STATUS.compareAndSet(RUNNING, status & 0xff);
        throw new Error("System.exit");
    }

    private static int play(String mainClass) throws InterruptedException {
        STATUS.set(RUNNING);
        System.setIn(new BufferedInputStream(INPUT));
        System.setOut(new PrintStream(new BufferedOutputStream(OUTPUT, 128), true));
        System.setErr(new PrintStream(new BufferedOutputStream(ERRORS, 128), true));
        AtomicInteger mainStatus = new AtomicInteger();
        Thread main = new Thread(THREADS, () -> mainStatus.set(callMain(mainClass)), "main");
        main.start();

        Thread[] next = {main};
        do {
            if (next[0].isDaemon()) {
                return DECLINED;
            }
            next[0].join();
        } while (THREADS.enumerate(next) > 0);
        STATUS.compareAndSet(RUNNING, mainStatus.get());
        return STATUS.get();
    }

    private static int callMain(String mainClass) {
        try {
            Method main = new CaseLoader().loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
            return 0;
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            if (STATUS.get() == RUNNING) {
                thrown.getCause().printStackTrace();
            }
            return 1;
        } catch (Throwable unplayable) {
            return DECLINED;
        }
    }

    /** A standard stream that outlives the solution's {@code close}. */
    private static final class CaseOutput extends OutputStream {
        private final OutputStream target;

        CaseOutput(FileDescriptor descriptor) {
            target = new FileOutputStream(descriptor);
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (STATUS.get() == RUNNING) {
                target.write(bytes, offset, length);
            }
        }
    }

    /** Defines the solution's classes afresh. The JDK and Kotlin's library are shared. */
    private static final class CaseLoader extends ClassLoader {
        CaseLoader() {
            super(libraries);
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            if (name.equals(SnakeOracleRunner.class.getName())) {
                return SnakeOracleRunner.class;
            }
            byte[] file = CLASS_FILES.computeIfAbsent(name, SnakeOracleRunner::readClass).orElse(null);
            if (file == null) {
                return libraries.loadClass(name);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, file, 0, file.length);
        }
    }

    private static Optional<byte[]> readClass(String name) {
        URL file = libraries.findResource(name.replace('.', '/') + ".class");
        if (file == null || name.startsWith("kotlin.")) {
            return Optional.empty();
        }
        try (InputStream stream = file.openStream()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] chunk = new byte[8192];
            for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
                bytes.write(chunk, 0, count);
            }
            return Optional.of(redirectExit(bytes.toByteArray()));
        } catch (IOException error) {
            throw new IllegalStateException(error);
        }
    }

    /** Repoints {@code System.exit} at this class, by way of two new constants (JVMS 4.4). */
    private static byte[] redirectExit(byte[] file) throws IOException {
        final int utf8 = 1;
        final int classReference = 7;
        final int methodReference = 10;
        final int[] sizeByTag = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int count = bytes.getChar(8);
        int[] offsets = new int[count];
        String[] texts = new String[count];
        int end = 10;
        for (int index = 1; index < count; index++) {
            int tag = file[end];
            offsets[index] = end;
            end += 1 + sizeByTag[tag];
            if (tag == utf8) {
                int length = bytes.getChar(end - 2);
                texts[index] = new String(file, end, length, StandardCharsets.ISO_8859_1);
                end += length;
            } else if (sizeByTag[tag] == 8) {
                index++;
            }
        }
        for (int offset : offsets) {
            if (offset != 0 && file[offset] == methodReference) {
                String owner = texts[bytes.getChar(offsets[bytes.getChar(offset + 1)] + 1)];
                String method = texts[bytes.getChar(offsets[bytes.getChar(offset + 3)] + 1)];
                if (owner.equals("java/lang/System") && method.equals("exit")) {
                    bytes.putChar(offset + 1, (char) (count + 1));
                }
            }
        }
        bytes.putChar(8, (char) (count + 2));

        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(file, 0, end);
        out.writeByte(utf8);
        out.writeUTF(SnakeOracleRunner.class.getName());
        out.writeByte(classReference);
        out.writeShort(count);
        out.write(file, end, file.length - end);
        return patched.toByteArray();
    }
}

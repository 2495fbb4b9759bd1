import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Scanner;
import java.util.Set;

/** Runs a class from a folder on many inputs, loading it afresh for each. See repeater.rs. */
public final class Repeater {
  private static final String SEPARATOR = "\u001e";

  private Repeater() {}

  public static void main(String[] arguments) throws Exception {
    URL[] folder = {new File(arguments[0]).toURI().toURL()};
    Scanner inputs = new Scanner(System.in, "UTF-8").useDelimiter(SEPARATOR);
    PrintStream results = System.out;
    Set<Thread> ours = Thread.getAllStackTraces().keySet();
    while (inputs.hasNext()) {
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      System.setIn(new ByteArrayInputStream(inputs.next().getBytes("UTF-8")));
      System.setOut(new PrintStream(output));
      try (URLClassLoader loader = new URLClassLoader(folder, null)) {
        Method main = loader.loadClass(arguments[1]).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
        // Many solutions do their work on a thread with a larger stack.
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
          if (!ours.contains(thread) && !thread.isDaemon()) {
            thread.join();
          }
        }
      }
      output.writeTo(results);
      results.print(SEPARATOR);
      results.flush();
    }
  }
}
